"""The shape of what is typed. The rules are in the services, which the API shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError

from accounts import names

WRONG_CREDENTIALS = "That name and password do not match."
NEW_PASSWORD_HELP = "At least 8 characters, and not a common password."


def password_field(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


def new_password_field(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password", "minlength": 8})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=NEW_PASSWORD_HELP)


def email_field(label: str, **options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label=label, max_length=254, widget=widget, **options)


@contextmanager
def errors_shown_in(form: forms.BaseForm) -> Iterator[None]:
    """Put a service's objections beside the fields that they name."""
    try:
        yield
    except ValidationError as error:
        form.add_error(None, error)


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": WRONG_CREDENTIALS}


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
    email = email_field(
        "Email (optional)", required=False, help_text="Used only to reset your password."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not getattr(settings, "SENDS_MAIL", False):
            del self.fields["email"]
