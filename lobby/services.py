from accounts.models import User
from housebots.services import invite
from tournaments.models import Format, Tournament
from tournaments.services import create_tournament

_QUICK_SECONDS = 3 * 60
_QUICK_BOTS = 2


def start_quick_tournament(*, host: User) -> Tournament:
    """Three minutes, open to whoever gets the link, with house bots to play against."""
    tournament = create_tournament(
        host=host,
        name="Three-minute tournament",
        format=Format.SEALED,
        duration=_QUICK_SECONDS,
        clock=_QUICK_SECONDS,
        private=True,
        allow_guests=True,
        allow_bots=True,
    )
    invite(tournament=tournament, count=_QUICK_BOTS)
    return tournament
