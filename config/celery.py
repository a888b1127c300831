import gc
import logging
import os
import sys

from celery import Celery, Task, signals
from django.conf import settings

from common import clock

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Django's checks would load every page into a worker and beat. `serve` runs them.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("manx", include=["accounts.resets", "operations.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@signals.setup_logging.connect
def keep_our_logging(loglevel: int | None = None, **kwargs: object) -> None:
    """Having a receiver stops Celery from adding handlers that would skip the redaction."""
    root = logging.getLogger()
    root.setLevel(min(root.level, loglevel or root.level))


@signals.task_retry.connect
def report_failure(sender: "Task[..., object]", reason: object, **kwargs: object) -> None:
    """Celery would say nothing of a mail server's refusal until the last try."""
    logging.getLogger(__name__).warning("%s failed. %s", sender.name, reason)


@signals.worker_ready.connect
@signals.worker_process_init.connect
def watch_the_clock(**kwargs: object) -> None:
    """In the parent too: a child that it forks later begins with what the parent believes."""
    clock.keep_watch()


@signals.worker_before_create_process.connect
def share_memory(**kwargs: object) -> None:
    """A child's first collection would write to every object, and so copy all that is loaded."""
    gc.freeze()


@signals.celeryd_init.connect
def require_redis(**kwargs: object) -> None:
    """A separate worker would wait for ever on a queue in its own memory."""
    if not settings.REDIS_URL:
        sys.exit("Set REDIS_URL to run a worker. Without it, `serve` has its own inside.")
