"""A rerun, as clients get it."""

from typing import Annotated, Literal

import msgspec

from broadcast.outlooks import Outlook
from common.shapes import Listing, about
from games.frames import Frame
from tournaments.shapes import Standing


class Rerun(msgspec.Struct):
    tournament: str
    status: Literal["preparing", "ready"]
    progress: Annotated[float, about("From 0 to 1.")]
    length_ms: Annotated[int | None, about("Until the last move, once it is ready.")]


class RerunBoard(msgspec.Struct):
    standing: Standing
    frame: Frame


class RerunMoment(Listing[Standing]):
    """The standings as they stood. At the end, `ms` and `deal` are both null."""

    ms: Annotated[int | None, about("On each game's own clock.")]
    deal: Annotated[int | None, about("Each game is about to make it, or has ended before.")]
    rows: Annotated[int, about("On all pages together.")]
    playing: Annotated[int, about("How many ranked games go on from here.")]
    spread: Annotated[list[int], about("How many have each score, from 0 to 52.")]
    followed: Annotated[Standing | None, about("The game asked for or your own, once entered.")]
    boards: Annotated[list[RerunBoard], about("Up to 12, and the followed game's.")]


class Fortunes(msgspec.Struct):
    """How some games ended."""

    games: int
    wins: int
    mean_score: float
    bands: Annotated[list[int], about("How many scored up to 12, 25, 38 and 51, and 52.")]


class Choice(Fortunes):
    """The games that dealt on one position."""

    place: Annotated[int, about("Among all choices, from 1 for the most common.")]
    layouts: Annotated[int, about("In how many orders they had these piles.")]
    best: Annotated[Standing, about("The final standing of the best of them.")]
    others: Annotated[list[Standing], about("Those of the rest, if there are at most 8 in all.")]
    frame: Annotated[Frame | None, about("The best game's, as it was about to deal.")]
    outlook: Annotated[Outlook | None, about("For dealing on it, as it lies.")]


class Choices(Listing[Choice]):
    deal: int
    positions: Annotated[int, about("How many different ones were dealt on.")]
    field: Annotated[Fortunes | None, about("Of all who made this deal.")]
    followed: Annotated[Choice | None, about("Of the game asked for, or else of your own.")]


class FrameOutlook(msgspec.Struct):
    game: str
    outlook: Outlook


class FrameOutlookList(Listing[FrameOutlook]): ...
