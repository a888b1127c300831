"""Starts puzzles: private practice games from an endgame that is composed on the spot."""

from collections.abc import Sequence

from accounts.models import User
from analysis import limits
from analysis.puzzle_record import next_par
from common.errors import Unavailable
from common.guards.workers import step_aside
from deals.search.processes import INTERACTIVE, Lanes, SearchFailed
from deals.seeds import practice_seed
from games.history import history_of
from games.models import Game
from games.services import start_practice
from manx.notation import WRITTEN
from manx.puzzles import compose

_COMPOSING_SECONDS = 10

_composing = Lanes(2, niceness=INTERACTIVE, patience=5)


def start_puzzle(*, player: User, par: int | None = None) -> Game:
    """By default at the par that the player has worked up to."""
    limits.PUZZLES.spend(player.pk)
    par = par or next_par(player.pk)
    step_aside()
    try:
        seed, opening, _ = _composing.run(compose, par, practice_seed(), seconds=_COMPOSING_SECONDS)
    except SearchFailed as error:
        raise Unavailable("No puzzle is ready just now. Try again in a moment.") from error
    return _start(player, seed, [WRITTEN[move] for move in opening], par)


def try_puzzle_again(*, puzzle: Game, player: User) -> Game:
    return _start(player, puzzle.deal.seed, history_of(puzzle.id).origin.terms.opening, puzzle.par)


def _start(player: User, seed: str, opening: Sequence[str], par: int | None) -> Game:
    return start_practice(player=player, seed=seed, opening=opening, par=par, private=True)
