from django.urls import path

from players.api import views

urlpatterns = [
    path("accounts/me/bot/", views.BotView.as_view(), name="api-bot"),
    path("leaderboard/", views.LeaderboardView.as_view(), name="api-leaderboard"),
    path("players/<str:username>/", views.PlayerView.as_view(), name="api-player"),
]
