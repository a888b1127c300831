from django.urls import path

from lobby import pages

app_name = "lobby"
urlpatterns = [
    path("", pages.home, name="home"),
    path("quick/", pages.quick_tournament, name="quick"),
    path("rules/", pages.rules, name="rules"),
    path("tv/", pages.tv, name="tv"),
    path("tv/games/", pages.featured, name="featured"),
]
