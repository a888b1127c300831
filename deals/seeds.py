"""New seeds, of which nothing is proven yet."""

import secrets

from django.utils.crypto import get_random_string

from common.errors import Invalid
from manx.deal import clean_seed
from manx.errors import InvalidInput


def secret_seed() -> str:
    return secrets.token_hex(32)


def practice_seed() -> str:
    """Short, and easy to read aloud."""
    return get_random_string(8, "abcdefghjkmnpqrstuvwxyz23456789")


def chosen_seed(text: str) -> str:
    try:
        return clean_seed(text)
    except InvalidInput as error:
        raise Invalid.at("seed", str(error)) from error
