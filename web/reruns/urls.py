from django.urls import URLPattern

app_name = "reruns"
urlpatterns: list[URLPattern] = []
