from django.urls import path

from housebots import pages

app_name = "housebots"
urlpatterns = [path("tournaments/<tournament_id>/bots/", pages.invite, name="invite")]
