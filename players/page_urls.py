from django.urls import path

from players import pages

app_name = "players"
urlpatterns = [
    path("leaderboard/", pages.leaderboard, name="leaderboard"),
    path("players/<str:username>/", pages.player, name="detail"),
]
