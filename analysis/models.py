from django.db import models
from django.db.models import Q

from deals.models import VERDICTS
from games.models import Game
from manx.solver import Verdict


class Job(models.Model):
    """A request for a search of one game, and its answer. The row is the job: no message is."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    due_at = models.DateTimeField(
        null=True, help_text="When a worker may take it. The one that runs it keeps moving this on."
    )
    starts = models.SmallIntegerField(default=0, help_text="How often a worker has taken it.")
    progress = models.FloatField(default=0)

    class Meta:
        abstract = True


class Analysis(Job):
    """Where a finished game could last be won, found with the stock known."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="analysis")
    points = models.JSONField(default=list)
    last_winnable = models.IntegerField(null=True)
    line = models.JSONField(default=list)
    losing_move = models.IntegerField(null=True)
    final = models.CharField(max_length=16, choices=VERDICTS, default=Verdict.UNKNOWN.value)

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="analysis_due")
        ]

    def __str__(self) -> str:
        return f"Analysis of {self.game_id}"


class Review(Job):
    """How well a finished game was played, judged by the cards that it showed."""

    TELLING_STAGES = 4
    """With fewer judged stages than this, accuracy says little about the player."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    accuracy = models.SmallIntegerField(null=True)
    luck = models.SmallIntegerField(null=True)
    judged = models.SmallIntegerField(default=0, help_text="How many stages have an accuracy.")
    stages = models.JSONField(default=list, help_text="As clients get them.")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="review_due")
        ]

    def __str__(self) -> str:
        return f"Review of {self.game_id}"


class Advice(models.Model):
    """The plan last made for a game. Keeping to it stops advice from going round in circles."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    frame = models.TextField(help_text="Where the plan starts, encoded.")
    moves = models.JSONField()

    class Meta:
        verbose_name_plural = "advice"

    def __str__(self) -> str:
        return f"Advice for {self.game_id}"
