"""Pacers and rivals, as clients get them."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from common.shapes import Listing, about, one_of, shaped
from games.models import Game
from housebots.models import PacerGame
from housebots.roster import pacer_at
from housebots.selectors import began_from_position, result_of
from manx.game import Status
from tournaments.models import Tournament


class Pacer(msgspec.Struct):
    """A house player's game on a deal. It did not see the stock, and has no rank."""

    level: Annotated[int, about("From 1, a beginner, to 5.")]
    name: str
    about: Annotated[str, about("How it plays.")]
    status: Annotated[str, one_of(Status)]
    score: int
    score_move: int
    moves: list[str]
    beaten: Annotated[
        bool | None,
        about("By more points, or as many in fewer moves. Null with no whole game to compare."),
    ]
    url: Annotated[str, about("The page that replays it.")]


class PacerList(Listing[Pacer]): ...


def show_pacers(
    played: Iterable[PacerGame], *, page_of: Game | Tournament, against: Game | None
) -> PacerList:
    own = result_of(against) if against and not began_from_position(against) else None
    rows = [
        shaped(
            Pacer,
            each,
            **pacer_at(each.level)._asdict(),
            beaten=own and own > result_of(each),
            url=f"{page_of.get_absolute_url()}pacers/{each.level}/",
        )
        for each in played
    ]
    return PacerList(rows, next=None)
