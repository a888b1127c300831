"""A practice game's hints and privacy go from its deal's row into its log."""

import time
from typing import Any

from django.db import migrations, models

from common.append_only import append_only

NOTES = {
    "hinted": ("hinted", '{"position": null}'),
    "private": ("privacy_set", '{"private": true}'),
}


def write_notes(apps: Any, editor: Any) -> None:
    for flag, (kind, data) in NOTES.items():
        editor.execute(
            "INSERT INTO games_event (game_id, type, at_ms, move, data)"
            f" SELECT id, '{kind}', {time.time_ns() // 1_000_000}, '', '{data}' FROM games_deal"
            f" WHERE kind = 'practice' AND {flag}"
        )
    games = apps.get_model("games", "Game").objects
    games.filter(deal__hinted=True).update(hinted=True)
    own = games.filter(id=models.OuterRef("id"))
    practice = apps.get_model("games", "Deal").objects.filter(models.Exists(own))
    practice.update(opens_at=models.Subquery(own.values("started_at")))


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("tournaments", "0001_initial")]

    operations = [
        migrations.RunPython(append_only("games_event").reverse_code),  # type: ignore[arg-type]
        migrations.AlterField(
            "event", "seq", models.IntegerField(help_text="A note has none.", null=True)
        ),
        append_only("games_event"),
        migrations.AddField(
            "game",
            "hinted",
            models.BooleanField(
                db_default=False, help_text="It took a hint, or began from a position."
            ),
        ),
        migrations.RunPython(write_notes),
        migrations.RemoveField("deal", "hinted"),
        migrations.AlterModelTable("deal", "deals_deal"),
        migrations.AlterModelTable("pass", "deals_pass"),
    ]
