"""Who plays for the house, at each of the judge's levels."""

from typing import NamedTuple

from common.errors import NotFound

NAMES = ("Laxey", "Snaefell", "Maughold", "Niarbyl")
"""Of the house bots."""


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
    for pacer in PACERS:
        if pacer.level == level:
            return pacer
    raise NotFound(f"There is no such pacer. Their levels go from 1 to {len(PACERS)}.")
