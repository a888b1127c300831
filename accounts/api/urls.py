from django.urls import path

from accounts.api import views

urlpatterns = [
    path("accounts/", views.Accounts.as_view(), name="api-accounts"),
    path("guests/", views.Guests.as_view(), name="api-guests"),
    path("tokens/", views.Tokens.as_view(), name="api-tokens"),
]
