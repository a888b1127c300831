"""Gives games that were ended before their time a cause, which only this app can tell."""

import json
import time
from typing import Any

from django.db import migrations

CAUSES = {
    "removed": {"entry__removed": True},
    "cancelled": {"entry__removed": False, "entry__tournament__outcome": "cancelled"},
    "deleted": {"deadline": None, "status": "timeout"},
}


def explain(apps: Any, editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.filter(status__in=["playing", "timeout"])
    for cause, signs in CAUSES.items():
        for game in games.filter(**signs):
            frame, starts_ms = json.loads(game.frame), round(1000 * game.started_at.timestamp())
            now_ms, data = time.time_ns() // 1_000_000, {"cause": cause}
            deadline_ms = round(1000 * game.deadline.timestamp()) if game.deadline else None
            if game.status == "playing":  # A crash came between the cause and the end.
                if deadline_ms and now_ms >= deadline_ms:
                    continue
                frame |= end(apps, game, max(now_ms - starts_ms, frame["ms"]), starts_ms)
                at_ms = starts_ms + frame["ms"] if frame["ms"] else now_ms
                game.events.create(seq=game.head, type="timed_out", at_ms=at_ms)
            elif deadline_ms and starts_ms + frame["ms"] >= deadline_ms:
                continue
            game.events.create(type="explained", at_ms=now_ms, data=data)
            game.frame = json.dumps(frame | data, separators=(",", ":"))
            game.save()


def end(apps: Any, game: Any, ms: int, starts_ms: int) -> dict[str, object]:
    game.head, game.status = game.head + 1, "timeout"
    game.active_minute = (starts_ms + ms) // 60_000
    if game.deal.kind == "sealed":
        passes = apps.get_model("deals", "Pass").objects
        passes.create(deal_id=game.deal_id, player_id=game.player_id, reason="finished")
    return {"seq": game.head, "move": None, "ms": ms, "status": "timeout", "legal": []}


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial"), ("deals", "0001_initial")]

    operations = [migrations.RunPython(explain)]
