"""Exact answers for the rules, and whole games that other tests can play."""

import json
from pathlib import Path


def load(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))


def recorded_game(seed):
    """The game with this seed, with its moves as a list."""
    game = next(game for game in load("games") if game["seed"] == seed)
    return {**game, "moves": game["moves"].split()}
