import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from common.append_only import append_only


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                (
                    "schedule",
                    models.CharField(
                        blank=True, choices=[("daily", "Daily"), ("hourly", "Hourly")], max_length=8
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "format",
                    models.CharField(
                        choices=[("sealed", "Sealed"), ("race", "Race")], max_length=8
                    ),
                ),
                (
                    "ruleset",
                    models.CharField(
                        choices=[("manx", "manx"), ("classic", "classic")], max_length=16
                    ),
                ),
                (
                    "undo",
                    models.CharField(
                        choices=[
                            ("free", "free"),
                            ("to-last-deal", "to-last-deal"),
                            ("off", "off"),
                        ],
                        max_length=16,
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                (
                    "clock",
                    models.IntegerField(
                        help_text="Each player's seconds. None in a race.", null=True
                    ),
                ),
                ("private", models.BooleanField()),
                ("allow_guests", models.BooleanField()),
                ("allow_bots", models.BooleanField()),
                ("series", models.CharField(help_text="The id of its first round.", max_length=32)),
                ("round", models.IntegerField()),
                ("created_at", models.DateTimeField()),
                ("head", models.IntegerField(help_text="The `seq` of the latest event.")),
                (
                    "entry_ends_at",
                    models.DateTimeField(help_text="`ends_at`, unless the host ended entry early."),
                ),
                ("entrants", models.IntegerField(default=0)),
                (
                    "outcome",
                    models.CharField(blank=True, help_text="Final or cancelled.", max_length=10),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                ("next_round", models.CharField(blank=True, max_length=32)),
                (
                    "revision",
                    models.IntegerField(
                        default=0, help_text="Grows with each entry and each ruling."
                    ),
                ),
                (
                    "ranked_revision",
                    models.IntegerField(help_text="The one that the ranks are for.", null=True),
                ),
                (
                    "spread",
                    models.JSONField(
                        help_text="Written with the ranks: entries by score.", null=True
                    ),
                ),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournament",
                        to="games.deal",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_tournaments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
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
                ("seq", models.IntegerField()),
                ("type", models.CharField(max_length=16)),
                ("version", models.SmallIntegerField(db_default=1)),
                ("at_ms", models.BigIntegerField()),
                ("data", models.JSONField(default=dict)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournament_events",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="events",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="entry",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("removed", models.BooleanField(default=False, help_text="By the host.")),
                (
                    "disqualified",
                    models.CharField(blank=True, help_text="The public reason.", max_length=200),
                ),
                ("rank", models.IntegerField(help_text="Written at the close.", null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "permissions": [("disqualify_entry", "Can disqualify and reinstate an entry")],
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("private", False)), fields=["starts_at"], name="tournament_list"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["schedule", "starts_at"], name="tournament_scheduled"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("outcome", "")), fields=["entry_ends_at"], name="tournament_due"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(
                    ("outcome", "final"), ("ranked_revision__lt", models.F("revision"))
                ),
                fields=["closed_at"],
                name="tournament_ruled",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(fields=("series", "round"), name="one_next_round"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                fields=("tournament", "seq"), name="one_tournament_event"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("removed", True), ("disqualified__gt", ""), _connector="OR"),
                fields=["tournament"],
                name="entry_unranked",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("rank", 1)), fields=["tournament"], name="entry_winners"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="one_entry"),
        ),
        append_only("tournaments_event"),
    ]
