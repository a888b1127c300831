from django.urls import path

from analysis import pages

app_name = "analysis"
urlpatterns = [
    path("games/<game_id>/analysis/", pages.analysis, name="analysis"),
    path("games/<game_id>/retry/", pages.retry, name="retry"),
    path("games/<game_id>/comparison/", pages.comparison, name="comparison"),
]
