from django.urls import path
from django.views.generic import RedirectView

from accounts.pages import entrance, settings

app_name = "accounts"
urlpatterns = [
    path("sign-in/", entrance.SignIn.as_view(), name="sign-in"),
    path("sign-up/", entrance.SignUp.as_view(), name="sign-up"),
    path("sign-out/", entrance.SignOut.as_view(), name="sign-out"),
    path("reset/", entrance.Reset.as_view(), name="reset"),
    path("reset/password/", entrance.NewPassword.as_view(), name="new-password"),
    path("settings/", settings.Settings.as_view(), name="settings"),
    path("settings/bot/", settings.Bot.as_view(), name="bot"),
    path("settings/deletion/", settings.Deletion.as_view(), name="deletion"),
    path("settings/email/", settings.Email.as_view(), name="email"),
    path("settings/password/", settings.Password.as_view(), name="password"),
    path("settings/tokens/", settings.Tokens.as_view(), name="tokens"),
    path("settings/tokens/<str:public_id>/", settings.Revocation.as_view(), name="revocation"),
    # Ahead of the admin's own page, which would neither limit guesses nor end tokens.
    path("admin/password_change/", RedirectView.as_view(pattern_name="accounts:password")),
]
