"""Who plays for the house, at each of the judge's levels."""

from typing import NamedTuple

NAMES = ("Laxey", "Snaefell", "Maughold", "Niarbyl", "Cregneash")
"""Of the house bots, by number: the strongest first."""


class Pacer(NamedTuple):
    """It has no account, so no standings, rating or list can hold it."""

    level: int
    name: str
    about: str


PACERS = (
    Pacer(1, "Peel", "On its first day. Makes the obvious move, then deals."),
    Pacer(2, "Dalby", "Looks a move or two ahead, and seldom wins."),
    Pacer(3, "Ramsey", "Tidies up before each deal, and wins now and then."),
    Pacer(4, "Foxdale", "Plans several moves ahead, and often wins."),
    Pacer(5, "Tynwald", "Our best. Prepares for the cards that may come."),
)


def pacer_at(level: int) -> Pacer:
    return PACERS[level - 1]
