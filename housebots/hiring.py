"""The house bots' accounts."""

from collections.abc import Iterable

from accounts.services import ensure_house_bot
from housebots.models import HouseBot
from housebots.roster import NAMES
from manx.judge.levels import LEVELS


def house_bots(levels: Iterable[int]) -> list[HouseBot]:
    """Each gets its account when it is first needed."""
    known = HouseBot.objects.select_related("user", "practice").in_bulk()
    numbers = [LEVELS[-1] - level for level in levels]
    return [known.get(number) or _hire(number) for number in numbers]


def _hire(number: int) -> HouseBot:
    user = ensure_house_bot(name=NAMES[number])
    return HouseBot.objects.get_or_create(number=number, user=user)[0]
