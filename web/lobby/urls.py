from django.urls import path

from web.lobby import manifest, reminder, views

app_name = "lobby"
urlpatterns = [
    path("", views.home, name="home"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("quick/", views.quick_tournament, name="quick"),
    path("reminder/", reminder.reminder, name="reminder"),
    path("rules/", views.rules, name="rules"),
    path("tv/", views.tv, name="tv"),
]
