from django.urls import path

from web.lobby import reminder, views

app_name = "lobby"
urlpatterns = [
    path("", views.home, name="home"),
    path("quick/", views.quick_tournament, name="quick"),
    path("reminder/", reminder.reminder, name="reminder"),
    path("rules/", views.rules, name="rules"),
    path("tv/", views.tv, name="tv"),
]
