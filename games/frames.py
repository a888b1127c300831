"""A game after one event, as clients get it. Encoded once, whoever receives it."""

import msgspec

from games.state import MAX_MOVES, State
from games.visibility import DealKind
from manx.cards import NAMES, names_of
from manx.notation import WRITTEN


class Board(msgspec.Struct, omit_defaults=True):
    piles: list[list[str]]
    tail: str | None
    stock: int
    runs: int
    upcoming: list[str] | None = None


class Frame(msgspec.Struct):
    game: str
    seq: int
    move: str | None
    ms: int
    status: str
    score: int
    score_move: int
    score_ms: int
    board: Board | None
    legal: list[str] | None


_encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Frame).decode


def encode(state: State) -> str:
    """The frame with its cards, as JSON."""
    game = state.game
    piles, tail, stock, runs = game.board
    board = Board(
        [names_of(pile) for pile in piles],
        None if tail is None else NAMES[tail],
        len(stock),
        runs,
        names_of(stock) if state.origin.kind == DealKind.RACE else None,
    )
    legal = [WRITTEN[move] for move in game.legal_moves()] if state.seq < MAX_MOVES else []
    frame = Frame(
        state.origin.id,
        state.seq,
        state.move or None,
        state.ms,
        game.status,
        game.score,
        game.score_move,
        state.score_ms,
        board,
        legal,
    )
    return _encode(frame).decode()


def seal(frame: str) -> str:
    """The sealed view of an encoded frame: progress, and no cards."""
    return _encode(
        msgspec.structs.replace(decode(frame), move=None, board=None, legal=None)
    ).decode()
