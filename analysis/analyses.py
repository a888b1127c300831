"""Analyses of finished games, from the request to the stored answer."""

import logging
import time
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet

from accounts.models import User
from analysis import access, limits
from analysis.models import Analysis
from common.clock import utc_now
from common.errors import Unavailable
from deals.search.processes import OutOfTime, Searcher, SearchFailed
from games.history import history_of
from games.models import Game
from journal.events import Unreadable
from manx.notation import parse_move
from manx.rulesets import RULESETS
from manx.solver import review

logger = logging.getLogger(__name__)

Status = Analysis.Status

ANALYSIS_SECONDS = 120
LEASE = timedelta(seconds=10)
"""A worker that is silent for this long is taken for dead."""
SWEEP_SECONDS = 10
MAX_STARTS = 3
MAX_WAITING = 200


def request_analysis(*, game: Game, player: User) -> Analysis:
    """A game is analysed once, for everybody. Asking again restarts only one that failed."""
    access.require_analysable(game)
    analysis = Analysis.objects.filter(game=game).first()
    if analysis and analysis.status != Status.FAILED:
        return analysis
    if _due().count() >= MAX_WAITING:
        raise Unavailable(f"{MAX_WAITING} analyses are waiting, which is the limit. Ask later.")
    limits.ANALYSES.spend(player.pk)
    waiting = {"status": Status.WAITING, "due_at": utc_now(), "starts": 0, "progress": 0}
    Analysis.objects.filter(game=game, status=Status.FAILED).update(**waiting)
    return Analysis.objects.get_or_create(game=game, defaults=waiting)[0]


def is_any_due() -> bool:
    return _due().exists()


def run_due() -> None:
    """The oldest first. What is not begun in `SWEEP_SECONDS` is left to the next sweep."""
    deadline = time.monotonic() + SWEEP_SECONDS
    while time.monotonic() < deadline and (analysis := _claim()):
        _run(analysis)


def _due() -> QuerySet[Analysis]:
    return Analysis.objects.filter(due_at__isnull=False).exclude(_is_leased())


def _is_leased() -> Q:
    """A time far beyond any lease is from before the clock was set back."""
    now = utc_now()
    return Q(due_at__gt=now, due_at__lte=now + 2 * LEASE)


def _claim() -> Analysis | None:
    while analysis := _due().order_by("due_at").first():
        if Analysis.objects.filter(_is_leased()).count() >= settings.ANALYSES_AT_ONCE:
            return None
        if analysis.starts >= MAX_STARTS:
            _update(analysis, status=Status.FAILED, due_at=None)
        elif _update(analysis, status=Status.RUNNING, due_at=_lease(), starts=analysis.starts + 1):
            analysis.starts += 1
            return analysis
    return None


def _run(analysis: Analysis) -> None:
    try:
        history = history_of(analysis.game_id)
        terms = history.origin.terms
        with Searcher() as searcher:
            found = searcher.run(
                partial(review, opening=list(map(parse_move, terms.opening))),
                history.seed,
                RULESETS[terms.ruleset],
                list(map(parse_move, history.moves)),
                seconds=ANALYSIS_SECONDS,
                progress=lambda share: _update(analysis, progress=share, due_at=_lease()),
            )
    except (SearchFailed, Unreadable) as error:
        logger.warning("The analysis of game %s stopped: %s", analysis.game_id, error)
        # A process that died, as at a shutdown, gets another start when the lease runs out.
        if isinstance(error, OutOfTime | Unreadable):
            _update(analysis, status=Status.FAILED, due_at=None)
        return
    _update(
        analysis,
        status=Status.DONE,
        due_at=None,
        progress=1,
        points=found.points,
        last_winnable=found.last_winnable,
        line=[str(move) for move in found.line],
        losing_move=found.losing_move,
        final=found.final,
    )


def _update(analysis: Analysis, **columns: Any) -> bool:
    """Only if no other worker has taken it since it was read."""
    unchanged = Analysis.objects.filter(
        pk=analysis.pk, starts=analysis.starts, due_at__isnull=False
    )
    return bool(unchanged.update(**columns))


def _lease() -> datetime:
    return utc_now() + LEASE
