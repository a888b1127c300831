"""Takes over three tables, which `games` and `analysis` have renamed."""

from django.conf import settings
from django.db import migrations, models


def choices(*names: str) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def titled(*names: str) -> list[tuple[str, str]]:
    return [(name, name.title()) for name in names]


DEAL = migrations.CreateModel(
    "Deal",
    [
        ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
        ("kind", models.CharField(choices=choices("practice", "sealed", "race"), max_length=8)),
        ("seed", models.CharField(editable=False, max_length=64)),
        (
            "seed_is_secret",
            models.BooleanField(default=True, help_text="Until the deal is revealed."),
        ),
        ("opens_at", models.DateTimeField()),
        ("revealed", models.BooleanField(default=False)),
        (
            "private",
            models.BooleanField(default=False, help_text="Its games are in no general list."),
        ),
    ],
)
PASS = migrations.CreateModel(
    "Pass",
    [
        ("id", models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False)),
        ("reason", models.CharField(choices=titled("finished", "waived"), max_length=8)),
        (
            "deal",
            models.ForeignKey("deals.deal", models.CASCADE, related_name="passes", db_index=False),
        ),
        (
            "player",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="passes"),
        ),
    ],
    {"constraints": [models.UniqueConstraint(fields=("deal", "player"), name="one_pass")]},
)
APPRAISAL = migrations.CreateModel(
    "Appraisal",
    [
        ("id", models.BigAutoField("ID", auto_created=True, primary_key=True, serialize=False)),
        ("seed", models.CharField(editable=False, max_length=64)),
        ("ruleset", models.CharField(choices=choices("manx", "classic"), max_length=16)),
        ("purpose", models.CharField(choices=titled("tournament", "practice"), max_length=16)),
        ("is_taken", models.BooleanField(default=False)),
        (
            "verdict",
            models.CharField(
                blank=True,
                choices=choices("winnable", "unwinnable", "unknown"),
                help_text="Empty until it is measured.",
                max_length=16,
            ),
        ),
        (
            "difficulty",
            models.CharField(blank=True, choices=choices("easy", "medium", "hard"), max_length=8),
        ),
        (
            "wins",
            models.SmallIntegerField(help_text="By players that cannot see the stock.", null=True),
        ),
        ("attempts", models.SmallIntegerField(null=True)),
        ("par", models.SmallIntegerField(null=True)),
    ],
    {
        "constraints": [models.UniqueConstraint(fields=("seed", "ruleset"), name="one_appraisal")],
        "indexes": [
            models.Index(
                fields=["is_taken", "purpose", "ruleset", "difficulty"], name="appraisal_shelves"
            ),
            models.Index(condition=models.Q(verdict=""), fields=["id"], name="appraisal_wanted"),
        ],
    },
)


class Migration(migrations.Migration):
    dependencies = [("analysis", "0002_deals_below"), ("games", "0002_notes")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[DEAL, PASS, APPRAISAL])]
