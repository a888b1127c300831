"""Each guest's name goes onto their entries, and a cancelled race stops showing its cards."""

from typing import Any

from django.db import migrations


def name_entries(apps: Any, editor: Any) -> None:
    name = apps.get_model("games", "GuestName")
    entries = apps.get_model("tournaments", "Entry").objects.filter(player__is_guest=True)
    rows = entries.values_list("game", "player__username", "player__name_key", "player__likeness")
    name.objects.bulk_create((name(*row) for row in rows), batch_size=500)


def shut_cancelled_deals(apps: Any, editor: Any) -> None:
    deals = apps.get_model("deals", "Deal").objects
    deals.filter(tournament__outcome="cancelled").update(opens_at=None)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_likenesses"),
        ("deals", "0002_never_opens"),
        ("games", "0003_guests"),
        ("tournaments", "0003_guests"),
    ]
    operations = [migrations.RunPython(name_entries), migrations.RunPython(shut_cancelled_deals)]
