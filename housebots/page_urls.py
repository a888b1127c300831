from django.urls import URLPattern

app_name = "housebots"
urlpatterns: list[URLPattern] = []
