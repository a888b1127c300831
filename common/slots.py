"""Named places in a page that a higher app may fill, so that the lower one need not know it."""

from collections import defaultdict

FILLERS: defaultdict[str, list[str]] = defaultdict(list)


def fill(slot: str, template_name: str) -> None:
    """Call from `AppConfig.ready`. The template is rendered with the page's context."""
    if template_name not in FILLERS[slot]:
        FILLERS[slot].append(template_name)
