"""What reads deals."""

from collections.abc import Collection

from deals.models import Appraisal, Deal, Pass


def passes_among(deal_ids: Collection[str], viewers: Collection[int]) -> set[tuple[str, int]]:
    """The (deal, viewer) pairs that have a pass."""
    if not deal_ids or not viewers:
        return set()
    passes = Pass.objects.filter(deal__in=deal_ids, player__in=viewers)
    return set(passes.values_list("deal", "player"))


def known_appraisal(deal: Deal, ruleset: str) -> Appraisal | None:
    """Only of a deal that may be talked about."""
    if not deal.is_public:
        return None
    measured = Appraisal.objects.filter(is_taken=True).exclude(verdict="")
    return measured.filter(seed=deal.seed, ruleset=ruleset).first()
