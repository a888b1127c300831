from django.urls import path

from web.rivals import views

app_name = "rivals"
urlpatterns = [
    path("pacers/", views.race, name="race"),
    path("games/<str:game_id>/challenge/", views.challenge, name="challenge"),
    path("games/<str:game_id>/pacers/<str:level>/", views.pacer_of_game, name="game-pacer"),
    path(
        "tournaments/<str:tournament_id>/pacers/<str:level>/",
        views.pacer_of_tournament,
        name="tournament-pacer",
    ),
]
