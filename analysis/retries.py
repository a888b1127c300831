"""A new practice game that starts from a position in a finished one."""

from django.db import transaction

from accounts.models import User
from analysis import access, limits
from analysis.advice import mark_hinted
from common.clock import now_ms
from common.errors import Invalid, Refusal
from games import referee, store
from games.models import Game
from games.selectors import get_game
from games.services import start_practice
from games.state import Play, apply
from manx.board import Board
from manx.game import Status
from manx.moves import Action

_MOVES_PER_COMMIT = 25  # Short transactions: on SQLite, every move waits for them.


def try_again(*, game: Game, seq: int, player: User) -> Game:
    """The moves that led to position `seq` are played for `player`, so the game is marked."""
    access.require_reviewable(game)
    limits.RETRIES.spend(player.pk)
    moves = _way_to(store.histories([game.id])[game.id], seq)
    retry = start_practice(
        player=player, seed=game.deal.seed, ruleset=game.ruleset, private=game.private
    )
    if moves:
        mark_hinted(retry)
    plays = [Play(retry.id, player.pk, n, move, now_ms()) for n, move in enumerate(moves, 1)]
    for start in range(0, len(plays), _MOVES_PER_COMMIT):
        with transaction.atomic():
            for outcome in referee.settle(plays[start : start + _MOVES_PER_COMMIT]):
                if isinstance(outcome, Refusal):
                    raise outcome
    return get_game(retry.id)


def _way_to(history: store.History, seq: int) -> list[str]:
    """The moves up to `seq`, without those that were taken back or led in a circle."""
    if seq > len(history.events):
        raise Invalid.at("seq", f"This game ends at {len(history.events)}.")
    path = [history.start()]
    state = path[0]
    for event in history.events[:seq]:
        state = apply(state, event)
        if event.move == Action.UNDO:
            path.pop()
        else:
            path.append(state)
    if state.game.status is Status.WON:
        raise Invalid.at("seq", "The game is already won there.")

    way: dict[Board, str] = {}
    for step in path:
        way.setdefault(step.game.board, step.move)
        while next(reversed(way)) != step.game.board:
            way.popitem()
    return list(way.values())[1:]
