"""A whole game: a board, what can be taken back, the score, and how it ended."""

from collections.abc import Iterable
from enum import StrEnum
from functools import reduce
from typing import NamedTuple, TypeAlias

from manx import rules
from manx.board import Board
from manx.errors import IllegalMove
from manx.moves import Action, Move, Shift
from manx.rulesets import Ruleset


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"


class UndoPolicy(StrEnum):
    FREE = "free"
    TO_LAST_DEAL = "to-last-deal"
    OFF = "off"


# Reaching an enum's member through its class is slow, and `play` is what every replay repeats.
_PLAYING, _NEVER = Status.PLAYING, UndoPolicy.OFF

Past: TypeAlias = "tuple[Board, Past | None]"
"""The boards that undo can reach, latest first. Linked, so that a move copies nothing."""


class Game(NamedTuple):
    ruleset: Ruleset
    undo: UndoPolicy
    board: Board
    past: "Past | None" = None
    status: Status = Status.PLAYING
    moves: int = 0
    score: int = 0
    score_move: int = 0

    @classmethod
    def start(
        cls, seed: str, ruleset: Ruleset, undo: UndoPolicy, opening: Iterable[Move] = ()
    ) -> "Game":
        """It starts from the position that `opening` leads to. Those moves are not counted."""
        game = reduce(cls.play, opening, cls(ruleset, undo, Board.from_seed(seed)))
        return game._replace(moves=0, score_move=0)

    def legal_moves(self) -> list[Move]:
        """All that may be played now, leaving out `resign`."""
        if self.status is not _PLAYING:
            return []
        moves = rules.legal_moves(self.ruleset, self.board)
        if self.past:
            moves.append(Action.UNDO)
        return moves

    def play(self, move: Move) -> "Game":
        """The game after `move`, or `IllegalMove` with the reason."""
        ruleset, undo, before, past, status, moves, score, score_move = self
        if status is not _PLAYING:
            raise IllegalMove("The game is over.")

        if isinstance(move, Shift):
            board = rules.shift(ruleset, before, move)
            past = None if undo is _NEVER else (before, past)
        elif move is Action.DEAL:
            board = rules.deal(ruleset, before)
            past = (before, past) if undo is UndoPolicy.FREE else None
        elif move is Action.UNDO:
            if past is None:
                raise IllegalMove(_NO_UNDO[undo])
            board, past = past
        else:
            status = Status.LOST if rules.is_stuck(ruleset, before) else Status.RESIGNED
            return self._replace(status=status, moves=moves + 1, past=None)

        moves += 1
        if (points := rules.points(ruleset, board)) > score:
            score, score_move = points, moves
        if board.is_won:
            status, past = Status.WON, None
        elif past is None and rules.is_stuck(ruleset, board):
            status = Status.LOST
        return Game(ruleset, undo, board, past, status, moves, score, score_move)

    def time_out(self) -> "Game":
        if self.status is not _PLAYING:
            raise IllegalMove("The game is over.")
        return self._replace(status=Status.TIMEOUT, past=None)


_NO_UNDO = {
    UndoPolicy.FREE: "There is no move to take back.",
    UndoPolicy.TO_LAST_DEAL: "There is no move to take back: undo stops at the last deal.",
    UndoPolicy.OFF: "This game is played without undo.",
}
