"""What reads deals."""

from collections.abc import Collection

from django.db.models import QuerySet

from common import prepared
from deals.models import Appraisal, Deal, Pass


def passes_among(deal_ids: Collection[str], viewers: Collection[int]) -> set[tuple[str, int]]:
    """The (deal, viewer) pairs that have a pass."""
    return set(_passes(list(deal_ids), list(viewers)))


def known_appraisal(deal: Deal, ruleset: str) -> Appraisal | None:
    """Only of a deal that may be talked about."""
    found = appraisal_of.first(deal.seed, ruleset) if deal.is_public else None
    return found if found and found.is_taken and found.verdict else None


@prepared.instances()
def appraisal_of(seed: str, ruleset: str) -> QuerySet[Appraisal]:
    return Appraisal.objects.filter(seed=seed, ruleset=ruleset)


@prepared.rows
def _passes(deal_ids: list[str], viewers: list[int]) -> QuerySet[Pass, tuple[str, int]]:
    return Pass.objects.filter(deal__in=deal_ids, player__in=viewers).values_list("deal", "player")
