"""Where a practice game's seed comes from."""

from typing import Protocol

from django.utils.crypto import get_random_string

from accounts.models import User
from common.errors import Invalid
from manx.deal import clean_seed
from manx.errors import InvalidInput

ANY = "any"
DIFFICULTIES = (ANY, "easy", "medium", "hard")


class GradedSeeds(Protocol):
    def __call__(self, *, player: User, ruleset: str, difficulty: str) -> str: ...


pick_seed: GradedSeeds
"""Installed by the app that grades deals."""


def draw_practice_seed() -> str:
    """Short, and easy to read aloud."""
    return get_random_string(8, "abcdefghjkmnpqrstuvwxyz23456789")


def practice_seed(*, player: User, seed: str | None, ruleset: str, difficulty: str) -> str:
    if seed is None:
        if difficulty == ANY:
            return draw_practice_seed()
        return pick_seed(player=player, ruleset=ruleset, difficulty=difficulty)  # noqa: F821
    if difficulty != ANY:
        raise Invalid.at("difficulty", "Give a seed or a difficulty, not both.")
    try:
        return clean_seed(seed)
    except InvalidInput as error:
        raise Invalid.at("seed", str(error)) from error
