"""The games that every server plays: five recorded wins, of 122 to 200 moves."""

from typing import NamedTuple

import msgspec

from deals.visibility import DealKind
from games import frames
from games.events import Moved, Started
from games.state import Origin, State, replay, start
from journal.events import Logged
from manx.cards import names_of
from manx.game import UndoPolicy
from manx.rulesets import MANX
from tests.vectors import recorded_game

MS_PER_MOVE = 2000


class Line(NamedTuple):
    seed: str
    moves: list[str]

    def states(self, origin: Origin) -> list[State]:
        """From the start to the win."""
        events = [
            Logged(seq, origin.terms.starts_ms + seq * MS_PER_MOVE, Moved(move))
            for seq, move in enumerate(self.moves, 1)
        ]
        return list(replay(start(origin, self.seed), events))


LINES = [
    Line(game["seed"], game["moves"])
    for game in (recorded_game(f"game-manx-{index}") for index in range(5))
]


def as_json(kind: DealKind) -> bytes:
    """With each move's frame: what the load generator expects, and what socket.io sends."""
    origin = Origin("", Started(0, "", MANX.name, UndoPolicy.FREE, 0, None), kind, 0)
    return msgspec.json.encode(
        [
            {
                "moves": line.moves,
                "stock": names_of(states[0].game.board.stock),
                "frames": [msgspec.Raw(frames.encode(state)) for state in states],
            }
            for line in LINES
            for states in [line.states(origin)]
        ]
    )
