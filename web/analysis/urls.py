from django.urls import path

from web.analysis import views

app_name = "analysis"
urlpatterns = [
    path("games/<str:game_id>/review/", views.review, name="review"),
    path("games/<str:game_id>/analysis/", views.analysis, name="analysis"),
    path("games/<str:game_id>/retry/", views.retry, name="retry"),
    path("games/<str:game_id>/comparison/", views.comparison, name="comparison"),
]
