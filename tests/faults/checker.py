"""Compares what clients saw with the log. Of Manx it uses only the engine, and plain SQL."""

import json
from itertools import pairwise

from manx.game import Game, UndoPolicy
from manx.notation import parse_move
from manx.rulesets import RULESETS
from tests.manx.boards import shown


class StoredGame:
    def __init__(self, query, game_id):
        [(seed,)] = query(
            "SELECT seed FROM deals_deal JOIN games_game ON deal_id = deals_deal.id"
            f" WHERE games_game.id = '{game_id}'"
        )
        self.events = query(
            f"SELECT seq, move, at_ms, data FROM games_event WHERE game_id = '{game_id}' ORDER BY 1"
        )
        terms = self.events[0][3]
        self.terms = json.loads(terms) if isinstance(terms, str) else terms
        game = Game.start(seed, RULESETS[self.terms["ruleset"]], UndoPolicy(self.terms["undo"]))
        self.frames = [self._frame(game, "", self.terms["starts_ms"])]
        for _, move, at_ms, _ in self.events[1:]:
            game = game.play(parse_move(move)) if move else game.time_out()
            self.frames.append(self._frame(game, move, at_ms))

    def _frame(self, game, move, at_ms):
        return {
            "move": move or None,
            "ms": at_ms - self.terms["starts_ms"],
            "status": game.status,
            "score": game.score,
            "board": shown(game.board),
        }

    def matches(self, frame):
        if frame["seq"] >= len(self.frames):
            return False
        stored = self.frames[frame["seq"]]
        if frame["board"] is None:
            stored = {**stored, "move": None, "board": None}
        return stored.items() <= frame.items()


def violations(query, players, watchers, *, closed_at):
    games = {player.game: StoredGame(query, player.game) for player in players}
    for player in players:
        for problem in _of_player(player, games[player.game]):
            yield f"Game {player.game}: {problem}"
    for watcher in watchers:
        for problem in _of_watcher(watcher, games[watcher.game], closed_at):
            yield f"A watcher of {watcher.game}: {problem}"


def _of_player(player, game):
    if [seq for seq, *_ in game.events] != list(range(len(game.events))):
        yield "the log has a gap or a double"
    moves = {seq: move for seq, move, _, _ in game.events}
    deadline = game.terms["deadline_ms"]
    for seq, move, sent_at in player.acknowledged:
        if moves.get(seq) != move:
            yield f"acknowledged move {seq}, {move}, is not stored"
        if sent_at * 1000 >= deadline:
            yield f"move {seq} was sent late, and counted"
    for seq, move, at_ms, _ in game.events:
        if move and at_ms >= deadline:
            yield f"move {seq} is stamped late"
    for answer in player.unexpected:
        yield f"a good move was answered with {answer}"
    yield from _of_any_client(player, game)


def _of_watcher(watcher, game, closed_at):
    seqs = [frame["seq"] for frame, _ in watcher.seen]
    if seqs[:1] != [0] or any(later - earlier not in (0, 1) for earlier, later in pairwise(seqs)):
        yield f"frames came with a gap or out of order: {seqs}"
    if not watcher.token and any(frame["board"] and at < closed_at for frame, at in watcher.seen):
        yield "saw cards before the close"
    yield from _of_any_client(watcher, game)


def _of_any_client(client, game):
    for frame, _ in client.seen:
        if not game.matches(frame):
            yield f"was shown a frame {frame['seq']} that is not stored"
    last = client.frame
    if not (last and last["board"] and last["seq"] == len(game.frames) - 1):
        yield "did not end on the last board"
