from typing import Any

from rest_framework import serializers

from accounts import names
from accounts.forms import NEW_PASSWORD_HELP
from accounts.models import Token


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, style={"input_type": "password"}, **options)


def _email(**options: Any) -> serializers.EmailField:
    return serializers.EmailField(max_length=254, **options)


class NewAccountSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(help_text=names.HELP)
    password = _password(help_text=NEW_PASSWORD_HELP)
    email = _email(required=False, allow_blank=True, help_text="Used only to reset the password.")
    is_bot = serializers.BooleanField(default=False, help_text="A program plays on it.")


class NewTokenSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    password = _password()
    name = serializers.CharField(
        default="", allow_blank=True, max_length=Token.MAX_NAME_LENGTH, help_text="What it is for."
    )


class GrantSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    token = serializers.CharField(help_text="Shown only now. Send `Authorization: Bearer TOKEN`.")
