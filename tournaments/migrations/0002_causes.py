"""A game that was ended before its time gets a note of why, which only this app can tell."""

import json
import time
from datetime import timedelta
from typing import Any

from django.db import migrations, models

CAUSES = {
    "removed": {"entry__removed": True},
    "cancelled": {"entry__removed": False, "entry__tournament__outcome": "cancelled"},
    "deleted": {"deadline": None},
}


def explain(apps: Any, editor: Any) -> None:
    ended = apps.get_model("games", "Game").objects.filter(status="timeout")
    for cause, signs in CAUSES.items():
        for game in ended.filter(**signs):
            at = game.started_at + timedelta(milliseconds=json.loads(game.frame)["ms"])
            if game.deadline is None or at < game.deadline:
                at_ms = time.time_ns() // 1_000_000
                game.events.create(type="explained", at_ms=at_ms, data={"cause": cause})
                game.frame = f'{game.frame[:-1]},"cause":"{cause}"}}'
                game.save(update_fields=["frame"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial"), ("deals", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "tournament",
                    "deal",
                    models.OneToOneField("deals.deal", models.PROTECT, related_name="tournament"),
                )
            ]
        ),
        migrations.RunPython(explain),
    ]
