"""Fits the outlook's numbers, and checks them on other seeds: `python -m fitting.outlook`."""

import argparse
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from fitting.trials import Trial, trials
from manx.cards import DECK
from manx.game import Game, Status
from manx.judge.outlook import NUMBERS, Signs, outlook, signs_of
from manx.rules import points
from manx.rulesets import RULESETS, Ruleset
from manx.solver import View

FITTED_ON = 10_000
CHECKED_ON = 20_000
_RIDGE = 0.01
_LATER_WEIGHT = 0.25
"""Of a trial's later positions, which share its outcome and are all the best player's."""


class Sample(NamedTuple):
    signs: Signs
    most: int
    """The most points that the blind player had from there on."""
    weight: float


class Tenth(NamedTuple):
    predicted: float
    happened: float
    error: float
    """The standard error of their difference."""


def fit(ruleset: Ruleset, played: Iterable[Trial]) -> dict[str, dict[str, list[float]]]:
    samples = [each for trial in played for each in _samples(ruleset, trial.games)]
    numbers = {}
    for phase in "dealing", "ending":
        own = [each for each in samples if each.signs.phase == phase]
        lost = [each for each in own if each.most < len(DECK)]
        gains = [max(0, most - at.points) / (len(DECK) - at.points) for at, most, _ in lost]
        numbers[phase] = {
            "win": _regress(own, [each.most == len(DECK) for each in own]),
            "gain": _regress(lost, gains),
        }
    return numbers


def check(ruleset: Ruleset, played: Iterable[Trial]) -> dict[str, list[Tenth]]:
    """One position from each game, so that the outcomes are independent. In points in 100."""
    told = [(outlook(ruleset, View.of(games[0].board)), games[-1]) for _, games in played]
    return {
        "win": _tenths([(each.win, end.status is Status.WON) for each, end in told]),
        "score": _tenths([(each.score / len(DECK), end.score / len(DECK)) for each, end in told]),
    }


def _samples(ruleset: Ruleset, games: Sequence[Game]) -> Iterator[Sample]:
    worth = [points(ruleset, game.board) for game in games]
    for index, game in enumerate(games):
        if index == 0 or len(game.board.stock) < len(games[index - 1].board.stock):
            signs = signs_of(ruleset, View.of(game.board))
            yield Sample(signs, max(worth[index:]), _LATER_WEIGHT if index else 1)


def _regress(samples: Sequence[Sample], outcomes: Sequence[float]) -> list[float]:
    """Logistic, by Newton's method."""
    measures = np.array([each.signs.measures for each in samples], float)
    weights, wanted = np.array([each.weight for each in samples]), np.array(outcomes, float)
    numbers, ridge = np.zeros(measures.shape[1]), _RIDGE * np.eye(measures.shape[1])
    for _ in range(25):
        got = 1 / (1 + np.exp(-measures @ numbers))
        slope = measures.T @ (weights * (wanted - got)) - ridge @ numbers
        numbers += np.linalg.solve(
            measures.T * (weights * got * (1 - got)) @ measures + ridge, slope
        )
    return [round(float(each), 3) for each in numbers]


def _tenths(pairs: list[tuple[float, float]]) -> list[Tenth]:
    pairs.sort(key=lambda pair: pair[0])
    tenths = []
    for first, last in pairwise(len(pairs) * part // 10 for part in range(11)):
        tenth = pairs[first:last]
        error = stdev(guess - outcome for guess, outcome in tenth) / len(tenth) ** 0.5
        predicted, happened = map(fmean, zip(*tenth, strict=True))
        tenths.append(Tenth(100 * predicted, 100 * happened, 100 * error))
    return tenths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["fit", "check"])
    parser.add_argument("--games", type=int, help="for each ruleset")
    options, processes = parser.parse_args(), os.cpu_count() or 1
    if options.step == "fit":
        numbers = {
            name: fit(ruleset, trials(ruleset, "fit", options.games or FITTED_ON, processes))
            for name, ruleset in RULESETS.items()
        }
        Path(str(NUMBERS)).write_text(json.dumps(numbers, indent=1) + "\n")
        return
    for name, ruleset in RULESETS.items():
        played = trials(ruleset, "check", options.games or CHECKED_ON, processes)
        for measure, tenths in check(ruleset, played).items():
            print(f"{name}, {measure}: predicted, happened, standard error")
            print(*(" ".join(f"{figure:6.1f}" for figure in each) for each in tenths), sep="\n")
            print(f"Largest gap: {max(abs(each.predicted - each.happened) for each in tenths):.1f}")


if __name__ == "__main__":
    main()
