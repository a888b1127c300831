"""From a seed to the order of the cards."""

import unicodedata
from hashlib import sha256

from manx.cards import DECK, NAMES, Pile
from manx.errors import InvalidInput

MAX_SEED_LENGTH = 64


def clean_seed(text: str) -> str:
    """The seed that `text` stands for."""
    seed = unicodedata.normalize("NFC", text.strip())
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise InvalidInput(f"A seed has 1 to {MAX_SEED_LENGTH} characters, not {len(seed)}.")
    # A lone surrogate (Cs) has no UTF-8 form to hash.
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in seed):
        raise InvalidInput("A seed cannot hold control characters.")
    return seed


def shuffle(seed: str) -> Pile:
    """All 52 cards in dealing order."""
    prefix = clean_seed(seed)
    return bytes(sorted(DECK, key=lambda card: sha256(f"{prefix}:{NAMES[card]}".encode()).digest()))


def commitment(seed: str) -> str:
    return sha256(clean_seed(seed).encode()).hexdigest()
