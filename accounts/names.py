"""What makes a username, and when two are the same."""

import unicodedata


def name_key(username: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username.strip()).casefold())
