"""The shape of what is typed. The rules are in the services, which the API shares."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm

from accounts import names
from accounts.models import EMAIL_HELP, Token
from accounts.services import NEW_PASSWORD_HELP, WRONG_CREDENTIALS
from common.errors import Unauthenticated


def password_field(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


def new_password_field(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password", "minlength": 8})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=NEW_PASSWORD_HELP)


def email_field(label: str, **options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label=label, max_length=254, widget=widget, **options)


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": WRONG_CREDENTIALS}

    def clean(self) -> dict[str, Any]:
        try:
            return super().clean()
        except Unauthenticated as refusal:
            raise forms.ValidationError(refusal.detail) from None


class SignUpForm(forms.Form):
    username = forms.CharField(
        help_text=f"Everyone will see it. {names.HELP}",
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "username",
                "autocapitalize": "none",
                "spellcheck": "false",
                "maxlength": names.MAX_LENGTH,
            }
        ),
    )
    password = new_password_field("Password")
    email = email_field("Email (optional)", required=False, help_text=EMAIL_HELP)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.EMAIL_ENABLED:
            del self.fields["email"]


class PasswordForm(forms.Form):
    password = password_field("Current password")
    new_password = new_password_field("New password")


class EmailForm(forms.Form):
    email = email_field("Email", required=False, help_text="Leave it empty to remove it.")
    password = password_field("Your password")


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=Token.MAX_NAME_LENGTH)


class DeletionForm(forms.Form):
    password = password_field("Your password")


class ResetForm(forms.Form):
    email = email_field("Email")


class NewPasswordForm(forms.Form):
    code = forms.CharField(required=False, widget=forms.HiddenInput)
    new_password = new_password_field("New password")
