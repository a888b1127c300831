"""Beat rests while nothing can be due, and is awake again before anything is."""

from collections import Counter
from contextlib import suppress

import pytest
from celery import current_app
from django import db

from analysis.models import Analysis, Review
from common.clock import utc_now
from games.services import start_practice
from housebots.presence import mark_presence
from operations import celery_parts, heartbeats, lull, tasks
from tests.tournaments.helpers import NOON, enter, host, seconds

pytestmark = pytest.mark.django_db


class Beat:
    """The real scheduler, a second at a time."""

    def __init__(self, clock, monkeypatch):
        self.clock, self.elapsed, self.sent = clock, 0, Counter()
        monkeypatch.setattr(lull, "monotonic", lambda: self.elapsed)
        monkeypatch.setattr(celery_parts, "monotonic", lambda: self.elapsed)
        current_app.loader.import_default_modules()
        self.scheduler = celery_parts.Scheduler(current_app)
        self.scheduler.apply_entry = lambda entry: self.sent.update([entry.task.split(".")[-1]])

    def run(self, count):
        self.sent.clear()
        for _ in range(count):
            self.elapsed += 1
            self.clock.shift(1)
            self.scheduler.tick()
        return self.sent

    def is_awake(self):
        return self.run(2)["keep_time"] == 2

    def settle(self):
        self.run(lull.AWAKE_SECONDS + 1)
        assert not self.is_awake()


@pytest.fixture
def beat(time_machine, monkeypatch):
    time_machine.move_to(NOON, tick=False)
    return Beat(time_machine, monkeypatch)


def test_in_a_lull_sweeps_are_rare_and_heartbeats_go_on(beat, django_assert_num_queries):
    assert beat.is_awake()
    beat.settle()
    heartbeats.record("scoring")
    with django_assert_num_queries(60):
        sent = beat.run(60)
    assert (sent["keep_time"], sent["run_reviews"], sent["record"]) == (1, 1, 36)


def test_a_heartbeat_puts_off_no_look(beat):
    beat.settle()
    beat.elapsed += 0.75
    assert beat.scheduler.tick() == 0.25


def test_a_sweep_that_writes_and_then_fails_ends_a_lull(beat):
    beat.settle()
    with suppress(ValueError), lull.stirring_by_writes():
        heartbeats.record("scoring")
        raise ValueError
    assert beat.is_awake()


def test_whatever_may_give_work_ends_a_lull(beat, alice):
    game = start_practice(player=alice, seed="manx")
    for act in (
        lambda: host(alice),
        lambda: start_practice(player=alice, seed="manx"),
        mark_presence,
    ):
        beat.settle()
        act()
        assert beat.is_awake()
    beat.run(30)
    for job in Review, Analysis:
        beat.settle()
        job.objects.create(game=game, due_at=utc_now())
        assert beat.run(40)["keep_time"] == 40
        job.objects.update(due_at=None)


def test_only_a_sweep_that_writes_ends_a_lull(beat):
    tasks.open_scheduled()
    sweeps = [each for each in current_app.tasks.values() if getattr(each, "rests", False)]
    beat.settle()
    with lull.stirring_by_writes():
        heartbeats.record("scoring")
    assert beat.is_awake()

    def sweep_all():
        for sweep in sweeps:
            if not sweep.name.endswith(("tend_pool", "clear_away")):
                sweep()

    sweep_all()
    beat.settle()
    sweep_all()
    assert not beat.is_awake()


@pytest.mark.parametrize(
    ("options", "enters", "due_in"),
    [
        ({"duration": 600, "clock": 100}, True, 100),
        ({"duration": 100}, False, 100),
        ({"starts_at": NOON + seconds(100)}, False, 100),
        (None, False, 1800),
    ],
    ids=["a game's deadline", "the end of entry", "a start", "the hour"],
)
def test_it_is_awake_before_a_deadline(beat, alice, options, enters, due_in):
    tournament = options and host(alice, **options)
    if enters:
        enter(tournament, alice)
    beat.settle()
    beat.clock.move_to(NOON + seconds(due_in - 10), tick=False)
    assert not beat.is_awake()
    beat.clock.move_to(NOON + seconds(due_in - 3), tick=False)
    assert beat.run(10)["keep_time"] == 10


def test_there_is_no_lull_while_work_is_overdue(beat, alice):
    beat.clock.move_to(host(alice).ends_at, tick=False)
    assert beat.run(60)["keep_time"] == 60


def test_there_is_no_lull_while_the_database_fails(beat, monkeypatch):
    def fail():
        raise db.OperationalError

    beat.settle()
    monkeypatch.setattr(lull, "_read_signs", fail)
    monkeypatch.setattr(db.connection, "close", lambda: None)
    assert beat.run(60)["keep_time"] == 60
