"""What staff decide about a result. Each returns False if it was so already. Reasons are public."""

from accounts.models import User
from common.errors import Forbidden, Invalid
from tournaments import events, log
from tournaments.models import MAX_REASON_LENGTH, Entry, Schedule, Tournament
from tournaments.terms import refuse_fields, text_problem, tidy

PERMISSION = "tournaments.disqualify_entry"


def disqualify(entry: Entry, *, staff: User, reason: str) -> bool:
    return _rule(events.Disqualified, entry, staff, reason)


def reinstate(entry: Entry, *, staff: User, reason: str) -> bool:
    return _rule(events.Reinstated, entry, staff, reason)


def make_unrated(result: Tournament | Entry, *, staff: User, reason: str) -> bool:
    """Blames nobody: ranks and streaks stay."""
    return _rule(events.Unrated, result, staff, reason)


def rate_again(result: Tournament | Entry, *, staff: User, reason: str) -> bool:
    return _rule(events.Rated, result, staff, reason)


def _rule(
    ruling: type[events.Disqualified | events.Reinstated | events.Unrated],
    result: Tournament | Entry,
    staff: User,
    reason: str,
) -> bool:
    if not staff.has_perm(PERMISSION):
        raise Forbidden("Only staff may make a ruling.")
    reason = tidy(reason)
    refuse_fields(reason=text_problem(reason, MAX_REASON_LENGTH))
    is_of_rating = issubclass(ruling, events.Unrated)
    with log.locked(getattr(result, "tournament_id", result.pk)) as tournament:
        if is_of_rating and tournament.schedule != Schedule.DAILY:
            raise Invalid(f"Only a daily is rated, and {tournament} is not one.")
        result.refresh_from_db()
        holds = getattr(result, "unrated" if is_of_rating else "disqualified")
        if bool(holds) == (ruling in (events.Disqualified, events.Unrated)):
            return False
        player = getattr(result, "player_id", None)
        log.append(tournament, ruling(player=player, reason=reason, staff=staff.pk))  # type: ignore[arg-type]
    return True
