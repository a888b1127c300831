from django.db import models

from tournaments.models import Tournament


class Reel(models.Model):
    """Some of a large tournament's entries, whose rerun is prepared in one go. A projection."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="reels", db_index=False)
    number = models.IntegerField()
    last_move_ms = models.BigIntegerField(null=True, help_text="Written with its stills.")
    games = models.TextField(help_text="Their ids, with spaces between.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_reel")]
        indexes = [
            models.Index(
                fields=["tournament"], condition=models.Q(last_move_ms=None), name="reel_blank"
            )
        ]

    def __str__(self) -> str:
        return f"Reel {self.number} of {self.tournament_id}"


class Still(models.Model):
    """How a reel's games stood at one deal, or over a stretch of the clock. A projection."""

    reel = models.ForeignKey(Reel, models.CASCADE, related_name="stills", db_index=False)
    deal = models.SmallIntegerField(help_text="0 on the clock, and 13 at the end.")
    from_ms = models.BigIntegerField()
    until_ms = models.BigIntegerField()
    data = models.BinaryField(help_text="A `broadcast.reruns.cutting.Shot`, as MessagePack.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reel", "deal", "from_ms"], name="one_still")
        ]

    def __str__(self) -> str:
        return f"Still {self.pk}"
