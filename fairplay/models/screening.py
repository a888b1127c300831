"""What screening has found. Only staff see any of it."""

from collections import Counter
from datetime import datetime
from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models

from common.clock import utc_now
from fairplay.models.moderation import Action
from games.models import Game
from manx.screening.findings import Finding, Reason


class Reading(models.Model):
    """What the searches made of one game, so that they run once."""

    # No constraint: a rebuild may remake the game's row, and could not remake this one.
    game = models.OneToOneField(
        Game, models.DO_NOTHING, primary_key=True, related_name="reading", db_constraint=False
    )
    marks = models.JSONField()
    is_screened = models.BooleanField(
        default=False, help_text="If not, it was read only to add to a later game."
    )

    def __str__(self) -> str:
        return f"Reading of {self.game_id}"


class Case(models.Model):
    """The evidence about one player, from the first finding until staff decide."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="cases")
    created_at = models.DateTimeField(default=utc_now)
    closed_by = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Case {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/staff/screening/{self.pk}/"

    @property
    def changed_at(self) -> datetime:
        return self.closed_by.created_at if self.closed_by else self.created_at

    @property
    def summary(self) -> dict[Reason, int]:
        """How many games there are for each reason."""
        findings = (each.finding for each in self.evidence.all())
        games = {(finding.reason, game) for finding in findings for game in finding.games}
        return dict(Counter(reason for reason, _ in sorted(games)))

    @property
    def is_dismissed(self) -> bool:
        return self.closed_by is not None and self.closed_by.kind == Action.Kind.DISMISS_CASE

    @property
    def may_be_ruled_on(self) -> bool:
        """Staff may think again about a dismissal. A ruling is undone in the log."""
        return self.closed_by is None or self.is_dismissed


class Evidence(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="evidence")
    data = models.JSONField(help_text="A `Finding`.")
    scouts = models.JSONField(
        help_text="For each of its games, those that dealt out the stock, and how many ms before."
    )

    class Meta:
        verbose_name_plural = "evidence"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Evidence {self.pk}"

    @cached_property
    def finding(self) -> Finding:
        return msgspec.convert(self.data, Finding)
