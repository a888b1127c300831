"""The story, TV's line-up and a racer's rivals, as clients get them."""

from enum import StrEnum
from typing import Annotated, TypedDict

import msgspec

from common.shapes import Moment, about, one_of
from games import models
from games.frames import Frame
from manx.game import Status as GameStatus
from tournaments.models import Format, Status


class Kind(StrEnum):
    LEAD = "lead"
    RUN = "run"
    MILESTONE = "milestone"
    NEAR_WIN = "near_win"
    DEAD_END = "dead_end"
    WIN = "win"
    END = "end"


class Seat(msgspec.Struct):
    """Who plays a game."""

    game: str
    player: str
    is_bot: bool
    is_guest: bool


class SeatFields(TypedDict):
    game: str
    player: str
    is_bot: bool
    is_guest: bool


def seat_of(game: models.Game) -> SeatFields:
    return SeatFields(
        game=game.id, player=game.player_name, is_bot=game.player.is_bot, is_guest=game.is_guest
    )


class Incident(msgspec.Struct):
    """One line of the feed."""

    kind: Kind
    game: str
    seq: int
    at: Moment
    ms: Annotated[int, about("On the game's clock.")]
    player: str
    words: Annotated[str, about("What follows the player's name.")]


class Prospects(msgspec.Struct):
    """What only the cards tell of a game in play."""

    runs: int
    deals_left: int
    win: Annotated[float, about("The outlook's chance to win, from 0 to 1.")]
    score: Annotated[float, about("The outlook's expected score.")]


class Contender(Seat):
    rank: int
    status: Annotated[str, one_of(GameStatus)]
    score: int
    moves: int
    ms: Annotated[int, about("On the game's clock, at its latest event.")]
    steps: Annotated[list[list[int]], about("`score`, `score_move` and `score_ms` at each gain.")]
    prospects: Prospects | None


class Story(msgspec.Struct):
    tournament: str
    format: Format
    status: Status
    sealed: Annotated[bool, about("If so, it tells only what the sealed view does.")]
    summary: Annotated[str, about("Who is ahead, and why.")]
    leaders: list[Contender]
    feed: Annotated[list[Incident], about("The latest first.")]


class Feature(Seat):
    """A game that is worth watching."""

    tournament: str | None
    frame: Frame
    moved_at: Moment
    incident: Annotated[Incident | None, about("What has just happened in it.")] = None


class Lineup(msgspec.Struct):
    """What TV chooses from."""

    results: Annotated[list[Feature], about("The most interesting first.")]


class Place(Seat):
    rank: int
    status: Annotated[str, one_of(GameStatus)]
    score: int


class Rivals(msgspec.Struct):
    """One entry's place, with those next to it in the standings."""

    tournament: str
    field: Annotated[int, about("How many entries have a rank.")]
    me: Place | None = None
    ahead: Place | None = None
    behind: Place | None = None
