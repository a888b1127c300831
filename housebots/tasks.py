from django.conf import settings

from analysis.exclusive import unless_running
from common.periodic import every
from housebots import playing


@every(seconds=1, queue="bots")
def take_turns() -> None:
    if settings.HOUSE_BOTS:
        unless_running(playing.take_turns, seconds=10)
