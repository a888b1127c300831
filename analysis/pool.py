"""Deals that are proven winnable: kept ready in the background, or found on the spot.

A tournament's seed is secret from the moment it is drawn. It goes into its row and nowhere else:
the subprocess gets only the cards, and tasks take no arguments.
"""

import time
from collections import Counter
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from accounts.models import User
from analysis import limits
from analysis.models import Appraisal
from analysis.search import jobs
from analysis.search.processes import INTERACTIVE, Lanes, Searcher, SearchFailed
from common.errors import Unavailable
from games.dealing import draw_practice_seed
from games.models import Game
from manx.board import Board
from manx.rulesets import RULESETS, Ruleset
from manx.solver import Difficulty, Verdict
from tournaments.seeds import secret_seed

Purpose = Appraisal.Purpose

MEASURE_SECONDS = 60
_ON_THE_SPOT_SECONDS = 20
_MAX_SURPLUS = 10
"""Looking for one difficulty turns up the others. A shelf keeps this many times its need."""

# Apart, so that no number of practice games can keep a tournament waiting.
_proving = Lanes(1, niceness=INTERACTIVE, patience=_ON_THE_SPOT_SECONDS)
_grading = Lanes(1, niceness=INTERACTIVE, patience=2)


def draw_tournament_seed(ruleset: str) -> str:
    """256 random bits, proven winnable, that nobody has been given."""
    if seed := _take(_shelf(Purpose.TOURNAMENT, ruleset)):
        return seed
    with suppress(SearchFailed):
        deadline = time.monotonic() + _ON_THE_SPOT_SECONDS
        while True:
            seed = secret_seed()
            left = deadline - time.monotonic()
            solution = _proving.run(jobs.prove, *_deal(ruleset, seed), seconds=left)
            if solution.verdict is Verdict.WINNABLE:
                return seed
    raise Unavailable("No deal could be proven winnable in time. Send it again.")


def pick_practice_seed(*, player: User, ruleset: str, difficulty: str) -> str:
    """A winnable deal of this difficulty that the player has not played."""
    limits.GRADED_DEALS.spend(player.pk)
    if seed := _take(_shelf(Purpose.PRACTICE, ruleset).filter(difficulty=difficulty)):
        return seed
    # Practice seeds are public, so one that others have played is as good as a new one.
    used = _shelf(Purpose.PRACTICE, ruleset, is_taken=True).filter(difficulty=difficulty)
    played = Game.objects.filter(player=player).values("deal__seed")
    if appraisal := used.exclude(seed__in=played).first():
        return appraisal.seed
    with suppress(SearchFailed):
        deadline = time.monotonic() + _ON_THE_SPOT_SECONDS
        while True:
            seed = draw_practice_seed()
            left = deadline - time.monotonic()
            measures = _grading.run(jobs.measure, *_deal(ruleset, seed), False, seconds=left)
            fits = measures.rating.difficulty == difficulty
            if _keep(Purpose.PRACTICE, ruleset, seed, measures, is_taken=fits) and fits:
                return seed
    raise Unavailable(f"No {difficulty} deal is ready just now. Try again, or take any deal.")


def appraisal_of(seed: str, ruleset: str) -> Appraisal:
    """A tournament's, which has closed. If the deal was never in the pool, this asks for one."""
    defaults = {"purpose": Purpose.TOURNAMENT, "is_taken": True}
    return Appraisal.objects.get_or_create(seed=seed, ruleset=ruleset, defaults=defaults)[0]


def tend() -> None:
    """Measure one deal: one that was asked for, or else a new one for the barest shelf."""
    if wanted := Appraisal.objects.filter(verdict="").first():
        measures = _measure(wanted.ruleset, wanted.seed)
        Appraisal.objects.filter(pk=wanted.pk).update(**_columns(measures))
    elif bare := _barest_shelf():
        purpose, ruleset = bare
        seed = secret_seed() if purpose == Purpose.TOURNAMENT else draw_practice_seed()
        _keep(purpose, ruleset, seed, _measure(ruleset, seed))


def _barest_shelf() -> tuple[Purpose, str] | None:
    stock = Counter(
        (purpose, ruleset, difficulty if purpose == Purpose.PRACTICE else None)
        for purpose, ruleset, difficulty in Appraisal.objects.filter(is_taken=False).values_list(
            "purpose", "ruleset", "difficulty"
        )
    )
    shelves: list[tuple[Purpose, str, str | None]] = []
    for name in RULESETS:
        shelves += [(Purpose.PRACTICE, name, difficulty.value) for difficulty in Difficulty]
        shelves.append((Purpose.TOURNAMENT, name, None))
    barest = min(shelves, key=stock.__getitem__)
    return barest[:2] if stock[barest] < settings.DEAL_POOL else None


def _shelf(purpose: Purpose, ruleset: str, *, is_taken: bool = False) -> QuerySet[Appraisal]:
    return Appraisal.objects.filter(is_taken=is_taken, purpose=purpose, ruleset=ruleset)


def _take(shelf: QuerySet[Appraisal]) -> str | None:
    while appraisal := shelf.first():
        if Appraisal.objects.filter(pk=appraisal.pk, is_taken=False).update(is_taken=True):
            return appraisal.seed
    return None


def _keep(
    purpose: Purpose, ruleset: str, seed: str, measures: jobs.Measures, *, is_taken: bool = False
) -> bool:
    """Shelve a deal, unless it is unproven or there are plenty like it."""
    alike = _shelf(purpose, ruleset).filter(difficulty=measures.rating.difficulty)
    is_needed = is_taken or alike.count() <= _MAX_SURPLUS * settings.DEAL_POOL
    if measures.verdict is not Verdict.WINNABLE or not is_needed:
        return False
    Appraisal.objects.create(
        seed=seed, ruleset=ruleset, purpose=purpose, is_taken=is_taken, **_columns(measures)
    )
    return True


def _measure(ruleset: str, seed: str) -> jobs.Measures:
    with Searcher() as searcher:
        return searcher.run(jobs.measure, *_deal(ruleset, seed), seconds=MEASURE_SECONDS)


def _columns(measures: jobs.Measures) -> dict[str, Any]:
    return {"verdict": measures.verdict, "par": measures.par, **measures.rating._asdict()}


def _deal(ruleset: str, seed: str) -> tuple[Ruleset, Board]:
    return RULESETS[ruleset], Board.from_seed(seed)
