"""A table of jobs, from which any number of workers take the oldest."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar

from django.db.models import Q, QuerySet

from accounts.models import User
from analysis.models import Job
from common.clock import utc_now
from common.errors import Unavailable
from common.guards.rates import RateLimit
from deals.search.processes import OutOfTime, SearchFailed
from games.models import Game
from journal.events import Unreadable

logger = logging.getLogger(__name__)

J = TypeVar("J", bound=Job)

Status = Job.Status

SWEEP_SECONDS = 10
MAX_STARTS = 3
MAX_WAITING = 200


class Queue(Generic[J]):
    def __init__(self, model: type[J], *, lease: timedelta) -> None:
        """A worker that is silent for `lease` is taken for dead."""
        self._jobs = model._default_manager
        self._plural = model._meta.verbose_name_plural
        self._lease = lease

    def request(self, game: Game, player: User, limit: RateLimit) -> J:
        """It is done once, for everybody. Asking again restarts only one that failed."""
        job = self._jobs.filter(pk=game.pk).first()
        if job and job.status != Status.FAILED:
            return job
        if self.due().count() >= MAX_WAITING:
            raise Unavailable(
                f"{MAX_WAITING} {self._plural} are waiting, which is the limit. Ask later."
            )
        limit.spend(player.pk)
        waiting = {"status": Status.WAITING, "due_at": utc_now(), "starts": 0, "progress": 0}
        self._jobs.filter(pk=game.pk, status=Status.FAILED).update(**waiting)
        return self._jobs.get_or_create(pk=game.pk, defaults=waiting)[0]

    def due(self) -> QuerySet[J]:
        return self._jobs.filter(due_at__isnull=False).exclude(self._is_leased())

    def sweep(self, search: Callable[[J], dict[str, Any]], *, at_once: int | None = None) -> None:
        """`search` gives the columns to store. What is not begun in `SWEEP_SECONDS` must wait."""
        deadline = time.monotonic() + SWEEP_SECONDS
        while time.monotonic() < deadline and (job := self.claim(at_once=at_once)):
            try:
                self._update(job, status=Status.DONE, due_at=None, progress=1, **search(job))
            except (SearchFailed, Unreadable) as error:
                logger.warning("%s stopped: %s", job, error)
                # A process that died, as at a shutdown, gets another start when the lease runs out.
                if isinstance(error, OutOfTime | Unreadable):
                    self._fail(job)

    def claim(self, *, at_once: int | None = None) -> J | None:
        """`at_once` is how many may be running, over all workers."""
        while job := self.due().order_by("due_at").first():
            if at_once and self._jobs.filter(self._is_leased()).count() >= at_once:
                return None
            starts = job.starts + 1
            if starts > MAX_STARTS:
                self._fail(job)
            elif self._update(job, status=Status.RUNNING, due_at=self._leased_to(), starts=starts):
                job.starts = starts
                return job
        return None

    def renew(self, job: J, progress: float) -> bool:
        return self._update(job, progress=progress, due_at=self._leased_to())

    def _fail(self, job: J) -> None:
        self._update(job, status=Status.FAILED, due_at=None)

    def _update(self, job: J, **columns: Any) -> bool:
        """Only if no other worker has taken it since it was read."""
        unchanged = self._jobs.filter(pk=job.pk, starts=job.starts, due_at__isnull=False)
        return bool(unchanged.update(**columns))

    def _is_leased(self) -> Q:
        """A time far beyond any lease is from before the clock was set back."""
        now = utc_now()
        return Q(due_at__gt=now, due_at__lte=now + 2 * self._lease)

    def _leased_to(self) -> datetime:
        return utc_now() + self._lease
