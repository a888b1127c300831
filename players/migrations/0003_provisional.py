from datetime import date

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0002_rated_day")]

    operations = [
        migrations.RemoveIndex("rating", "leaderboard"),
        migrations.AddField(
            "rating", "provisional", models.BooleanField(default=True), preserve_default=False
        ),
        migrations.AddField(
            "rating",
            "day",
            models.DateField(default=date(1970, 1, 1), help_text="That of the latest change."),
            preserve_default=False,
        ),
        migrations.AddField(
            "ratedday",
            "published",
            models.BooleanField(
                default=False, help_text="Its players' `Rating` rows have followed."
            ),
            preserve_default=False,
        ),
        migrations.AddIndex(
            "rating",
            models.Index(fields=["provisional", "-value", "player", "day"], name="leaderboard"),
        ),
    ]
