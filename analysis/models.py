from django.db import models
from django.db.models import Q

from deals.models import VERDICTS
from games.models import Game
from manx.solver import Verdict


class Analysis(models.Model):
    """A request to analyse a finished game, and its answer. The row is the job: no message is."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="analysis")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    due_at = models.DateTimeField(
        null=True, help_text="When a worker may take it. The one that runs it keeps moving this on."
    )
    starts = models.SmallIntegerField(default=0, help_text="How often a worker has taken it.")
    progress = models.FloatField(default=0)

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


class Advice(models.Model):
    """The plan last made for a game. Keeping to it stops advice from going round in circles."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    frame = models.TextField(help_text="Where the plan starts, encoded.")
    moves = models.JSONField()

    class Meta:
        verbose_name_plural = "advice"

    def __str__(self) -> str:
        return f"Advice for {self.game_id}"
