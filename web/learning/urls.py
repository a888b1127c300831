from django.urls import path

from web.learning import lessons, puzzles

app_name = "learning"
urlpatterns = [
    path("lessons/", lessons.index, name="index"),
    path("lessons/<slug:slug>/", lessons.lesson, name="lesson"),
    path("puzzles/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<str:game_id>/again/", puzzles.puzzle_again, name="puzzle-again"),
]
