"""A game as a fold of its events, and the decision on a new one. Pure."""

from collections.abc import Iterable
from typing import NamedTuple

from common.errors import Finished, Forbidden, Illegal, Invalid, NotOpen, Stale
from games.events import Event, EventType, Terms
from manx.errors import IllegalMove, InvalidInput
from manx.game import Game, Status
from manx.moves import Action
from manx.notation import WRITTEN, parse_move
from manx.rulesets import RULESETS

MAX_MOVES = 5000


class Origin(NamedTuple):
    """What never changes in a game."""

    id: str
    terms: Terms
    kind: str
    """The deal's."""
    created_ms: int


class State(NamedTuple):
    origin: Origin
    game: Game
    seq: int = 0
    move: str = ""
    ms: int = 0
    """On the game's clock, at the latest event."""
    score_ms: int = 0


class Play(NamedTuple):
    """A player's move, as they wrote it."""

    game: str
    player: int
    seq: int
    move: str
    at_ms: int


class Stop(NamedTuple):
    """The clock ends a game: at its deadline, or at `at_ms` if that is sooner."""

    game: str
    at_ms: int


class Change(NamedTuple):
    event: Event
    state: State
    """After the event."""


def start(origin: Origin, seed: str) -> State:
    return State(origin, Game.start(seed, RULESETS[origin.terms.ruleset], origin.terms.undo))


def fold(state: State, events: Iterable[Event]) -> State:
    origin, game, seq, move, ms, score_ms = state
    starts_ms, moved = origin.terms.starts_ms, EventType.MOVED
    for event in events:
        seq, event_type, at_ms, move = event
        score = game.score
        game = game.play(parse_move(move)) if event_type == moved else game.time_out()
        ms = at_ms - starts_ms if at_ms > starts_ms else 0
        if game.score > score:
            score_ms = ms
    return State(origin, game, seq, move, ms, score_ms)


def apply(state: State, event: Event) -> State:
    return fold(state, [event])


def check_player(owner: int, player: int) -> None:
    if player != owner:
        raise Forbidden("This is another player's game.")


def canonical(move: str) -> str:
    try:
        return WRITTEN[parse_move(move)]
    except InvalidInput as error:
        raise Invalid(str(error)) from error


def decide(state: State, command: Play | Stop) -> Change:
    """The next event, or a `Refusal`."""
    if isinstance(command, Stop):
        return _stop(state, command)
    terms = state.origin.terms
    check_player(terms.player, command.player)
    move = canonical(command.move)
    # Processes' clocks may differ a little, but a game's never runs backwards.
    at_ms = max(command.at_ms, terms.starts_ms + state.ms)

    if command.at_ms < terms.starts_ms and state.origin.created_ms < terms.starts_ms:
        raise NotOpen("This game has not started yet.")
    _check_playing(state)
    if terms.deadline_ms is not None and at_ms >= terms.deadline_ms:
        raise Finished("This game's time has run out.")
    if command.seq != state.seq + 1:
        raise Stale(f"The next move is number {state.seq + 1}, not {command.seq}.", head=state.seq)
    if state.seq >= MAX_MOVES and move != Action.RESIGN:
        raise Illegal(f"A game has at most {MAX_MOVES:,} moves. Resign to keep your score.")

    event = Event(command.seq, EventType.MOVED, at_ms, move)
    try:
        return Change(event, apply(state, event))
    except IllegalMove as error:
        raise Illegal(str(error)) from error


def _stop(state: State, command: Stop) -> Change:
    _check_playing(state)
    terms = state.origin.terms
    latest = terms.starts_ms + state.ms if state.seq else state.origin.created_ms
    at_ms = max(min(command.at_ms, terms.deadline_ms or command.at_ms), latest)
    event = Event(state.seq + 1, EventType.TIMED_OUT, at_ms, "")
    return Change(event, apply(state, event))


def _check_playing(state: State) -> None:
    if state.game.status is not Status.PLAYING:
        raise Finished(f"This game is over ({state.game.status}).")
