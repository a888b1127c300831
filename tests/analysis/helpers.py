from contextlib import suppress

import psutil

from analysis.search.processes import BACKGROUND
from games.selectors import get_game
from games.services import start_practice
from manx.game import Game, UndoPolicy
from manx.notation import parse_move
from manx.rulesets import RULESETS
from tests.games.helpers import play
from tests.vectors import recorded_game

WON = recorded_game("game-manx-4")

# A winning game up to its last deal, which comes too early and leaves no move at all.
THROWN_SEED = "game-manx-2"
THROWN = [*recorded_game(THROWN_SEED)["moves"][:134], "deal", "resign"]
LOSING_MOVE = 135

DEAL_OUT = ["deal"] * 12
DEAD_SEED = "dead-3"
"""Dealt out, it still has moves, but none that leads to a point."""
OPEN_SEED = "dead-0"
"""Dealt out, it has points left to make. An analysis of that game takes a second or two."""


def practice(player, seed, moves=(), **options):
    game = start_practice(player=player, seed=seed, **options)
    if moves:
        play(game, *moves)
    return get_game(game.id)


def replay(seed, moves, ruleset="manx"):
    game = Game.start(seed, RULESETS[ruleset], UndoPolicy.FREE)
    for move in moves:
        game = game.play(parse_move(str(move)))
    return game


def path(game, action):
    return f"/api/games/{game.id}/{action}/"


def refusal(response):
    return response.status_code, response.json()["code"]


def guest_of(web):
    """An HTTP client of a running server, with a new guest's token."""
    with web.client() as anonymous:
        return web.client(anonymous.post("/api/guests/").json()["token"])


def searchers(process):
    """The subprocesses of this server or worker that are analysing."""
    found = []
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if child.cmdline()[-2:] == ["analysis.search.child", str(BACKGROUND)]:
                found.append(child)
    return found


def play_over_http(client, seed, moves):
    game = client.post("/api/games/", json={"seed": seed}).json()["id"]
    for seq, move in enumerate(moves, 1):
        client.post(f"/api/games/{game}/moves/", json={"seq": seq, "move": move}).raise_for_status()
    return game
