from django.urls import include, path

from common.embedding import EMBEDS
from web.sharing import embeds, pictures

embedded = [
    path("games/<str:game_id>/", embeds.game, name="game"),
    path("games/<str:game_id>/picture.png", pictures.of_game, name="game-picture"),
    path("games/<str:game_id>/challenge.png", pictures.of_challenge, name="challenge-picture"),
    path("tournaments/<str:tournament_id>/", embeds.tournament, name="tournament"),
    path(
        "tournaments/<str:tournament_id>/picture.png",
        pictures.of_tournament,
        name="tournament-picture",
    ),
    path("clubs/<str:club_id>/picture.png", pictures.of_club, name="club-picture"),
    path("picture.png", pictures.of_site, name="site-picture"),
]

app_name = "sharing"
urlpatterns = [
    path(EMBEDS.lstrip("/"), include(embedded)),
    path("games/<str:game_id>/embed/", embeds.code_for_game, name="game-code"),
    path(
        "tournaments/<str:tournament_id>/embed/", embeds.code_for_tournament, name="tournament-code"
    ),
]
