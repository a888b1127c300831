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
            name="Deal",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("practice", "practice"), ("sealed", "sealed"), ("race", "race")],
                        max_length=8,
                    ),
                ),
                ("seed", models.CharField(editable=False, max_length=64)),
                ("seed_is_secret", models.BooleanField(help_text="Until the deal is revealed.")),
                ("opens_at", models.DateTimeField()),
                ("revealed", models.BooleanField(default=False)),
                (
                    "hinted",
                    models.BooleanField(default=False, help_text="Its practice game took a hint."),
                ),
                (
                    "private",
                    models.BooleanField(
                        default=False, help_text="Its games are in no general list."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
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
                ("private", models.BooleanField()),
                ("created_at", models.DateTimeField()),
                ("started_at", models.DateTimeField()),
                ("deadline", models.DateTimeField(null=True)),
                ("head", models.IntegerField(help_text="The `seq` of the latest event.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "playing"),
                            ("won", "won"),
                            ("lost", "lost"),
                            ("resigned", "resigned"),
                            ("timeout", "timeout"),
                        ],
                        max_length=8,
                    ),
                ),
                ("score", models.SmallIntegerField()),
                ("score_move", models.IntegerField()),
                ("score_ms", models.BigIntegerField()),
                ("active_minute", models.IntegerField()),
                (
                    "frame",
                    models.TextField(
                        editable=False, help_text="The latest, with its cards, as JSON."
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="games.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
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
                ("move", models.CharField(blank=True, max_length=8)),
                ("data", models.JSONField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="events",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[("finished", "Finished"), ("waived", "Waived")], max_length=8
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passes",
                        to="games.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("private", False)), fields=["-created_at"], name="game_listed"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "-created_at"], name="game_by_player"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["deal", "-created_at"], name="game_by_deal"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["deal", "-score", "score_move", "score_ms", "player"], name="game_by_moves"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["deal", "-score", "score_ms", "score_move", "player"], name="game_by_time"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False), ("status", "playing")),
                fields=["deadline"],
                name="game_on_the_clock",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("private", False), ("status", "playing")),
                fields=["-active_minute"],
                name="game_live",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("deal", "player"), name="one_attempt"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("seq", 0)), fields=["game"], name="event_starts"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("game", "seq"), name="one_event_per_seq"),
        ),
        migrations.AddConstraint(
            model_name="pass",
            constraint=models.UniqueConstraint(fields=("deal", "player"), name="one_pass"),
        ),
        append_only("games_event"),
    ]
