"""A seed that somebody typed is their text, which staff may hide. It deals the same cards."""

from common.errors import Invalid
from deals.models import Deal


def set_hidden(deal: Deal, *, hidden: bool) -> bool:
    """In every deal that shows it, as a retry or a challenge does. False if it was so already."""
    if deal.seed_is_secret:
        raise Invalid("The site drew this seed, so it stays.")
    alike = Deal.objects.filter(seed=deal.seed, seed_is_secret=False, seed_is_hidden=not hidden)
    return alike.update(seed_is_hidden=hidden) > 0


def is_hidden(seed: str) -> bool:
    """For a new deal."""
    return Deal.objects.filter(seed=seed, seed_is_hidden=True).exists()
