import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_notes"),
    ]

    operations = [
        migrations.CreateModel(
            name="GuestName",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="guest",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("name", models.CharField(max_length=30)),
                ("name_key", models.CharField(db_index=True, max_length=120)),
                ("likeness", models.CharField(db_index=True, max_length=120)),
            ],
        ),
    ]
