"""A player's rating and record, as clients get them."""

from datetime import date
from typing import Annotated

import msgspec

from common.shapes import Listing, Moment, about
from players.streaks import Streak


class Leader(msgspec.Struct):
    rank: int
    player: str
    rating: int


class Leaderboard(Listing[Leader]):
    me: Leader | None


class Point(msgspec.Struct):
    day: date
    rating: int


class Record(msgspec.Struct):
    games: Annotated[int, about("Public ones that have ended.")]
    wins: int
    win_rate: Annotated[float | None, about("From 0 to 1.")]


class Result(msgspec.Struct):
    tournament: str
    name: str
    round: int
    entrants: int
    rank: int
    game: str
    score: int


class Player(msgspec.Struct):
    username: str
    is_bot: bool
    is_guest: bool
    joined_at: Moment
    rating: int | None
    rank: int | None
    ratings: Annotated[list[Point], about("After each daily.")]
    streak: Streak
    tournaments: Record
    practice: Record
    best_results: list[Result]
