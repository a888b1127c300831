"""The daily and the hourly races. Their ids come from the time, so there is never a second one."""

from datetime import datetime, timedelta

from django.db import IntegrityError
from django.utils import timezone

from common.clock import to_ms
from common.ids import daily_id, resolve_id
from deals import pool
from manx.game import UndoPolicy
from manx.rulesets import MANX
from tournaments import log, selectors
from tournaments.events import Created
from tournaments.models import Format, Schedule, Tournament
from tournaments.terms import DEFAULT_CLOCK

_DAY = timedelta(days=1)
_HOUR = timedelta(hours=1)
_RACE = timedelta(minutes=15)


def open_scheduled() -> None:
    todays_daily()
    current_race()
    next_race()


def open_or_get(tournament_id: str) -> Tournament:
    """The tournament that a request names."""
    is_todays = resolve_id(tournament_id) == resolve_id("daily")
    return todays_daily() if is_todays else selectors.get_tournament(tournament_id)


def todays_daily() -> Tournament:
    """Whoever asks first opens it, so nobody waits for a worker at midnight."""
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    terms = Created(
        name=f"Daily, {midnight.day} {midnight:%B %Y}",
        schedule=Schedule.DAILY.value,
        format=Format.SEALED.value,
        ruleset=MANX.name,
        undo=UndoPolicy.TO_LAST_DEAL.value,
        starts_ms=to_ms(midnight),
        duration=int(_DAY.total_seconds()),
        clock=DEFAULT_CLOCK,
    )
    return _ensure(daily_id(midnight), terms)


def current_race() -> Tournament | None:
    """The hourly race that is running, if one is."""
    now = timezone.now()
    return _race(_hour_of(now)) if now < _hour_of(now) + _RACE else None


def next_race() -> Tournament:
    """The hourly race whose lobby is open."""
    return _race(_hour_of(timezone.now()) + _HOUR)


def _hour_of(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)


def _race(start: datetime) -> Tournament:
    terms = Created(
        name=f"Hourly race, {start.day} {start:%B %H:%M} UTC",
        schedule=Schedule.HOURLY.value,
        format=Format.RACE.value,
        ruleset=MANX.name,
        undo=UndoPolicy.TO_LAST_DEAL.value,
        starts_ms=to_ms(start),
        duration=int(_RACE.total_seconds()),
        clock=None,
    )
    return _ensure(f"race-{start:%Y-%m-%d-%H}", terms)


def _ensure(tournament_id: str, terms: Created) -> Tournament:
    existing = selectors.all_tournaments().filter(id=tournament_id)
    if tournament := existing.first():
        return tournament
    try:
        return log.begin(tournament_id, terms, seed=pool.draw_tournament_seed(terms.ruleset))
    except IntegrityError:
        return existing.get()
