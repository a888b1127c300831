from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from common.clock import utc_now
from operations.health import PATIENCE
from operations.heartbeats import task_lags


class Command(BaseCommand):
    help = "Exit 1 unless beat has lately sent, and a worker run, a task on this queue."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=[each.name for each in settings.CELERY_TASK_QUEUES])

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        lag = task_lags(since=utc_now() - timedelta(days=1))[queue]
        if lag > PATIENCE.total_seconds():
            raise CommandError(f"Nothing has run on {queue} lately.")
        self.stdout.write(f"Tasks on {queue} run {lag:.0f} s late.")
