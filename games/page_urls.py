from django.urls import path

from games import pages

app_name = "games"
urlpatterns = [
    path("games/<str:game_id>/", pages.game, name="game"),
    path("learn/", pages.learn, name="learn"),
    path("play/", pages.play, name="play"),
]
