import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RatedDaily",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                (
                    "basis",
                    models.BigIntegerField(
                        help_text="Grows when this or an earlier daily's ranks change."
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "rated dailies",
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("value", models.IntegerField()),
            ],
            options={
                "indexes": [models.Index(fields=["-value", "player"], name="leaderboard")],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "day"), name="one_change_a_day")
                ],
            },
        ),
    ]
