"""What runs in the solver's subprocess, which has no Django."""

from typing import NamedTuple

from manx.game import Game, UndoPolicy
from manx.judge.levels import LEVELS, play_out, style_of
from manx.rulesets import Ruleset


class Played(NamedTuple):
    level: int
    moves: list[str]
    status: str
    score: int
    score_move: int


def play_at_each_level(seed: str, ruleset: Ruleset) -> list[Played]:
    # Without undo a stuck game ends by itself, so its moves are legal under every policy.
    start = Game.start(seed, ruleset, UndoPolicy.OFF)
    return [_play(start, level) for level in LEVELS]


def _play(start: Game, level: int) -> Played:
    steps = list(play_out(start, style_of(level, start.ruleset)))
    _, end = steps[-1]
    moves = [str(move) for move, _ in steps]
    return Played(level, moves, end.status.value, end.score, end.score_move)
