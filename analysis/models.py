from django.db import models
from django.db.models import Q

from games.models import RULESET_NAMES, Game
from manx.deal import MAX_SEED_LENGTH
from manx.solver import Difficulty, Verdict

VERDICTS = [(each.value, each.value) for each in Verdict]
DIFFICULTIES = [(each.value, each.value) for each in Difficulty]


class Appraisal(models.Model):
    """What the solver found out about a deal. Those not yet taken are the pool."""

    class Purpose(models.TextChoices):
        TOURNAMENT = "tournament"
        PRACTICE = "practice"

    seed = models.CharField(max_length=MAX_SEED_LENGTH, editable=False)
    ruleset = models.CharField(max_length=16, choices=RULESET_NAMES)
    purpose = models.CharField(max_length=16, choices=Purpose)
    is_taken = models.BooleanField(default=False)

    verdict = models.CharField(
        max_length=16, choices=VERDICTS, blank=True, help_text="Empty until it is measured."
    )
    difficulty = models.CharField(max_length=8, choices=DIFFICULTIES, blank=True)
    wins = models.SmallIntegerField(null=True, help_text="By players that cannot see the stock.")
    attempts = models.SmallIntegerField(null=True)
    par = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seed", "ruleset"], name="one_appraisal")]
        indexes = [
            models.Index(
                fields=["is_taken", "purpose", "ruleset", "difficulty"], name="appraisal_shelves"
            ),
            models.Index(fields=["id"], condition=Q(verdict=""), name="appraisal_wanted"),
        ]

    def __str__(self) -> str:
        return f"Appraisal {self.pk}"


class Analysis(models.Model):
    """A request to review a finished game, and its answer. The row is the job: no message is."""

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
