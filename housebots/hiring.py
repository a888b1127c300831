"""The house bots' accounts."""

from accounts.services import ensure_house_bot
from housebots.models import HouseBot
from housebots.roster import NAMES


def house_bots(how_many: int) -> list[HouseBot]:
    """The first of the roster. Each gets its account when it is first needed."""
    known = HouseBot.objects.select_related("user", "practice").in_bulk()
    return [known.get(number) or _hire(number) for number in range(how_many)]


def _hire(number: int) -> HouseBot:
    user = ensure_house_bot(name=NAMES[number])
    return HouseBot.objects.get_or_create(number=number, user=user)[0]
