"""What a state looks like in the projections."""

import msgspec

from common.clock import from_ms
from games import frames, models
from games.state import State
from games.visibility import DealKind
from manx.game import Status


class Progress(msgspec.Struct):
    """The columns of a game's row that each event rewrites."""

    head: int
    status: str
    score: int
    score_move: int
    score_ms: int
    active_minute: int
    frame: str


def progress(state: State) -> Progress:
    game = state.game
    minute = (state.origin.terms.starts_ms + state.ms) // 60_000
    return Progress(
        state.seq,
        game.status.value,
        game.score,
        game.score_move,
        state.score_ms,
        minute,
        frames.encode(state),
    )


def game_row(state: State, *, private: bool) -> models.Game:
    game_id, terms, _, created_ms = state.origin
    return models.Game(
        id=game_id,
        deal_id=terms.deal,
        player_id=terms.player,
        ruleset=terms.ruleset,
        undo=terms.undo.value,
        private=private,
        created_at=from_ms(created_ms),
        started_at=from_ms(terms.starts_ms),
        deadline=None if terms.deadline_ms is None else from_ms(terms.deadline_ms),
        **msgspec.structs.asdict(progress(state)),
    )


def earned_pass(state: State) -> models.Pass | None:
    """Whoever has finished a sealed deal may see the other games on it."""
    if state.origin.kind != DealKind.SEALED or state.game.status is Status.PLAYING:
        return None
    terms = state.origin.terms
    return models.Pass(
        deal_id=terms.deal, player_id=terms.player, reason=models.Pass.Reason.FINISHED
    )
