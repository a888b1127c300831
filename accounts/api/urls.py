from django.urls import path

from accounts.api import views

urlpatterns = [
    path("accounts/", views.Accounts.as_view(), name="api-accounts"),
    path("accounts/me/", views.Me.as_view(), name="api-me"),
    path("accounts/me/email/", views.Email.as_view(), name="api-email"),
    path("accounts/me/password/", views.Password.as_view(), name="api-password"),
    path("accounts/reset/", views.PasswordResets.as_view(), name="api-reset"),
    path("accounts/reset/password/", views.NewPassword.as_view(), name="api-new-password"),
    path("guests/", views.Guests.as_view(), name="api-guests"),
    path("tokens/", views.Tokens.as_view(), name="api-tokens"),
    path("tokens/<str:pk>/", views.OneToken.as_view(), name="api-token"),
]
