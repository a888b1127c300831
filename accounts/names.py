"""What makes a username, and when two are the same."""

import re
import unicodedata
from string import digits

from django.utils.crypto import get_random_string

from common.errors import Invalid

MIN_LENGTH = 2
MAX_LENGTH = 30
HOUSE_PREFIX = "house-"
HELP = f"{MIN_LENGTH} to {MAX_LENGTH} letters, digits, dots, hyphens or underscores."

_RESERVED = re.compile(rf"(guest|deleted)(-\d+)?|{HOUSE_PREFIX}.*|admin|manx|staff")
_LOOKALIKE_ALPHABETS = {"LATIN", "GREEK", "CYRILLIC"}
# Unicode files these under letters and marks, though they draw nothing.
_INVISIBLE = re.compile("FILLER|VARIATION SELECTOR|GRAPHEME JOINER|VOWEL INHERENT")


def name_key(username: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username.strip()).casefold())


def clean_username(text: str) -> str:
    """The name as it is stored, if a person may choose it."""
    name = unicodedata.normalize("NFKC", text).strip()
    if problem := _problem(name):
        raise Invalid.at("username", problem)
    return name


def guest_name() -> str:
    return f"guest-{get_random_string(10, digits)}"


def deleted_name() -> str:
    return f"deleted-{get_random_string(12, digits)}"


def _problem(name: str) -> str | None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        return f"A name has {MIN_LENGTH} to {MAX_LENGTH} characters."
    for character in name:
        if not _is_allowed(character):
            shown = "a space" if character == " " else unicodedata.name(character, "a control code")
            return f"A name cannot contain {shown.lower()}. Use {HELP}"
    if not name[0].isalnum():
        return "A name starts with a letter or a digit."
    alphabets = {unicodedata.name(character, "").partition(" ")[0] for character in name}
    if len(alphabets & _LOOKALIKE_ALPHABETS) > 1:
        return "A name cannot mix Latin, Greek and Cyrillic letters, which look alike."
    if _RESERVED.fullmatch(name_key(name)):
        return "That name is reserved. Choose another."
    return None


def _is_allowed(character: str) -> bool:
    if _INVISIBLE.search(unicodedata.name(character, "")):
        return False
    return character.isalnum() or character in "._-" or unicodedata.category(character)[0] == "M"
