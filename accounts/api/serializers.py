from typing import Any

from rest_framework import serializers

from accounts import names
from accounts.models import EMAIL_HELP, Token, User
from accounts.services import NEW_PASSWORD_HELP


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, style={"input_type": "password"}, **options)


def _email(**options: Any) -> serializers.EmailField:
    return serializers.EmailField(max_length=254, **options)


class NewAccountSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(help_text=names.HELP)
    password = _password(help_text=NEW_PASSWORD_HELP)
    email = _email(required=False, allow_blank=True, help_text=EMAIL_HELP)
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


class AccountSerializer(serializers.ModelSerializer[User]):
    email = serializers.CharField(read_only=True, help_text="Empty if there is none.")

    class Meta:
        model = User
        fields = ["username", "email", "is_guest", "is_bot", "joined_at", "has_notices"]
        read_only_fields = fields


class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="public_id")
    name = serializers.CharField()
    created_at = serializers.DateTimeField(source="created")


class PasswordChangeSerializer(serializers.Serializer[Any]):
    password = _password(help_text="The current one.")
    new_password = _password(help_text=NEW_PASSWORD_HELP)


class EmailChangeSerializer(serializers.Serializer[Any]):
    password = _password()
    email = _email(allow_blank=True, help_text="Empty to remove it.")


class DeletionSerializer(serializers.Serializer[Any]):
    password = _password(default="", allow_blank=True, help_text="A guest has none.")


class AdoptionSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="The guest's.")


class ResetSerializer(serializers.Serializer[Any]):
    email = _email()


class ResetCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="What follows `#` in the mailed link.")


class NewPasswordSerializer(ResetCodeSerializer):
    new_password = _password(help_text=NEW_PASSWORD_HELP)
