from django.urls import path

from web.screening import views

app_name = "screening"
urlpatterns = [
    path("staff/screening/", views.queue, name="queue"),
    path("staff/screening/<int:case_id>/", views.case, name="case"),
]
