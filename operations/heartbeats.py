"""Proof that tasks get done. A worker can be alive, and answer pings, yet take nothing."""

from django.conf import settings
from django.utils import timezone

from operations.models import Heartbeat

INTERVAL_SECONDS = 5

_STARTED = timezone.now()


def record(name: str) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(name=name, at=timezone.now())],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["at"],
    )


def task_lags() -> dict[str, float]:
    """Seconds by which each queue's heartbeat is late, counted from our own start at most."""
    heard = dict(Heartbeat.objects.filter(at__gt=_STARTED).values_list("name", "at"))
    now = timezone.now()
    return {
        queue.name: max(
            0, (now - heard.get(queue.name, _STARTED)).total_seconds() - INTERVAL_SECONDS
        )
        for queue in settings.CELERY_TASK_QUEUES
    }
