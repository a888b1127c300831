from django.urls import path

from web.rivals import views

app_name = "rivals"
urlpatterns = [
    path("pacers/", views.race, name="race"),
    path("games/<str:game_id>/challenge/", views.challenge, name="challenge"),
]
