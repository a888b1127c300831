"""Seeded players of known skill, rated by Manx's model and by the one that it replaced.

`python -m tests.players.simulation` prints the comparison in docs/ratings.md.
"""

import math
import random
from statistics import correlation, fmean, stdev
from typing import NamedTuple

from openskill.models import BradleyTerryPart

from players.skill import Skill, after_result


class Ours:
    def __init__(self):
        self.skills, self.last_day = {}, {}

    def rate(self, day, in_order):
        before = [
            self.skills.get(player, Skill()).after_days(day - self.last_day.get(player, day))
            for player in in_order
        ]
        self.skills |= zip(in_order, after_result(before, range(len(before))), strict=True)
        self.last_day |= dict.fromkeys(in_order, day)

    def rating(self, player):
        return self.skills.get(player, Skill()).rating


class Heats:
    """openskill, on the field dealt out into heats of 24."""

    def __init__(self):
        self.model, self.skills = BradleyTerryPart(window_size=24), {}

    def rate(self, day, in_order):
        heats = math.ceil(len(in_order) / 24)
        for heat in (in_order[first::heats] for first in range(heats)):
            teams = [[self.model.rating(*self.skills.get(player, ()))] for player in heat]
            for player, [new] in zip(heat, self.model.rate(teams), strict=True):
                self.skills[player] = new.mu, new.sigma

    def rating(self, player):
        return round(1000 + 40 * self.model.rating(*self.skills.get(player, ())).ordinal())


class World(NamedTuple):
    field: int
    players: int
    days: int
    runs: int
    luck: float = 1
    """The spread of one day's performance. That of skill is 1."""
    mishaps: float = 0
    """The share of games that are thrown away."""
    change: float = 0
    """How far a skill wanders in a day."""


WORLDS = [
    World(2, 2, 10, 2000),
    World(2, 10, 60, 200),
    World(5, 5, 30, 200),
    World(24, 24, 7, 100),
    World(24, 24, 30, 40, luck=0.5),
    World(24, 24, 30, 40, luck=2),
    World(24, 40, 30, 40, mishaps=0.05),
    World(24, 40, 200, 10, change=0.03),
    World(100, 300, 30, 5),
    World(1000, 1500, 20, 2),
    World(10_000, 15_000, 10, 1),
    World(100_000, 120_000, 5, 1),
]


def order_of(draw, skills, players, luck=1, mishaps=0):
    """One day's result, the best first."""
    return sorted(
        players, key=lambda each: 9 * (draw.random() < mishaps) - draw.gauss(skills[each], luck)
    )


def agreement(skills, ratings):
    """Spearman's correlation. Equal ratings are in no order, since skills were drawn in none."""

    def places(values):
        in_order = sorted(range(len(values)), key=values.__getitem__)
        return sorted(range(len(values)), key=in_order.__getitem__)

    return correlation(places(skills), places(ratings))


def run(world, seed):
    """How well each model, given the same results, orders those who have played."""
    draw, models = random.Random(f"held out {world} {seed}"), (Ours(), Heats())
    skills = [draw.gauss(0, 1) for _ in range(world.players)]
    for day in range(world.days):
        if world.change:
            skills = [draw.gauss(each, world.change) for each in skills]
        entrants = draw.sample(range(world.players), world.field)
        in_order = order_of(draw, skills, entrants, world.luck, world.mishaps)
        for model in models:
            model.rate(day, in_order)
    rated = sorted(models[0].skills)
    truth = [skills[player] for player in rated]
    return [agreement(truth, list(map(model.rating, rated))) for model in models]


def compare(world):
    """Our mean agreement, theirs, and the standard error of the difference."""
    runs = [run(world, seed) for seed in range(world.runs)]
    error = stdev(a - b for a, b in runs) / math.sqrt(len(runs)) if len(runs) > 2 else 0
    return *map(fmean, zip(*runs, strict=True)), error


if __name__ == "__main__":
    for world in WORLDS:
        print(world, *(f"{figure:.4f}" for figure in compare(world)), flush=True)
