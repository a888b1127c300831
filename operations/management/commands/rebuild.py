from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, CommandError
from django.utils.module_loading import module_has_submodule
from tqdm import tqdm


class Command(BaseCommand):
    """Runs `projections.rebuild(repair=...)` of each app that has one; it yields differences."""

    help = "Rebuild every projection from the events."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="only report; exit 1 on any")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        differences = 0
        for app in apps.get_app_configs():
            if module_has_submodule(app.module, "projections"):
                for line in import_module(f"{app.name}.projections").rebuild(repair=not check):
                    differences += 1
                    with tqdm.external_write_mode():
                        self.stdout.write(line)
        if not differences:
            self.stdout.write("Every projection matches the events.")
        elif check:
            raise CommandError(f"Differences from the events: {differences}.")
        else:
            self.stdout.write(f"Repaired from the events: {differences}.")
