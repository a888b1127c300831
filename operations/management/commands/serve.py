import socket
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from operations.celery_threads import running_celery


class Command(BaseCommand):
    help = "Migrate and serve. Without REDIS_URL, the Celery worker and scheduler run inside."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        try:
            listener = socket.create_server((host, port), backlog=8192)
        except OSError as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
        if host != "127.0.0.1" and settings.ALLOWED_HOSTS == settings.LOOPBACK_HOSTS:
            settings.ALLOWED_HOSTS = ["*"]
        call_command("migrate", verbosity=0)
        connection.close()

        config = uvicorn.Config(
            "config.asgi:application",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            lifespan="off",
            backlog=8192,
            ws="websockets-sansio",
            # Above the protocol's 8 KiB, so that most oversized messages get an answer in words.
            ws_max_size=128 * 1024,
            ws_per_message_deflate=False,
        )
        config.load()
        with nullcontext() if settings.REDIS_URL else running_celery():
            self.stdout.write(f"Manx is at http://{host}:{listener.getsockname()[1]}/")
            self.stdout.flush()
            uvicorn.Server(config).run([listener])
