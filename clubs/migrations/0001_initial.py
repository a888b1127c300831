import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from common.append_only import append_only


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("name", models.CharField(help_text="As it is shown.", max_length=60)),
                (
                    "given_name",
                    models.CharField(help_text="Also while it is hidden.", max_length=60),
                ),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "private",
                    models.BooleanField(help_text="As its owners chose. See `is_private`."),
                ),
                ("hidden", models.BooleanField(default=False, help_text="By staff.")),
                ("bots_only", models.BooleanField(default=False)),
                (
                    "code",
                    models.CharField(
                        blank=True,
                        help_text="Until it closes.",
                        max_length=10,
                        null=True,
                        unique=True,
                    ),
                ),
                ("size", models.IntegerField(default=0)),
                ("created_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                ("head", models.IntegerField(help_text="The `seq` of the latest event.")),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(
                            ("closed_at", None), ("hidden", False), ("private", False)
                        ),
                        fields=["-size", "id"],
                        name="club_listed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("type", models.CharField(max_length=16)),
                ("version", models.SmallIntegerField(db_default=1)),
                ("at_ms", models.BigIntegerField()),
                ("seq", models.IntegerField()),
                ("data", models.JSONField(default=dict)),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="events",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="club_events",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "seq"), name="one_club_event")
                ],
            },
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("removed_at", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="club_removals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "player"), name="one_removal")
                ],
            },
        ),
        append_only("clubs_event"),
    ]
