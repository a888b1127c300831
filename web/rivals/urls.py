from django.urls import URLPattern

app_name = "rivals"
urlpatterns: list[URLPattern] = []
