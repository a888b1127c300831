from django.urls import path

from web.reruns import views

app_name = "reruns"
urlpatterns = [path("tournaments/<str:tournament_id>/replay/", views.rerun, name="rerun")]
