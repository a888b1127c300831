from typing import Any

from django.db import migrations

from accounts.names import keys_of
from common.batches import batched


def note_likenesses(apps: Any, editor: Any) -> None:
    """Accounts that already look alike keep their names."""
    users = apps.get_model("accounts", "User").objects
    for batch in batched(users.values_list("id", "username")):
        rows = [(keys_of(username)["likeness"], pk) for pk, username in batch]
        with editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE accounts_user SET likeness = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_guests")]
    operations = [migrations.RunPython(note_likenesses)]
