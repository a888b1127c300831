"""Ratings. All of it is a projection of the rated results."""

from django.conf import settings
from django.db import models


class RatingChange(models.Model):
    """A player's skill after one rated result."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rating_changes", db_index=False
    )
    day = models.DateField(db_index=True)
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_change_a_day")]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.day}"


class Rating(models.Model):
    """What a player's latest change comes to, in the order of the leaderboard."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="rating"
    )
    value = models.IntegerField()
    provisional = models.BooleanField()
    day = models.DateField(help_text="That of the latest change.")

    class Meta:
        indexes = [
            models.Index(fields=["provisional", "-value", "player", "day"], name="leaderboard")
        ]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.value}"


class RatedDay(models.Model):
    """Says that all of a day's changes are written, and from what."""

    day = models.DateField(primary_key=True)
    basis = models.BigIntegerField(help_text="That of its `RatedResult`.")
    published = models.BooleanField(help_text="Its players' `Rating` rows have followed.")

    def __str__(self) -> str:
        return str(self.day)
