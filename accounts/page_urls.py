from django.urls import path

from accounts import pages

app_name = "accounts"
urlpatterns = [
    path("sign-in/", pages.SignIn.as_view(), name="sign-in"),
    path("sign-up/", pages.SignUp.as_view(), name="sign-up"),
    path("sign-out/", pages.SignOut.as_view(), name="sign-out"),
    path("settings/", pages.Settings.as_view(), name="settings"),
]
