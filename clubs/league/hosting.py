"""A club's one-off events."""

from typing import Any

from accounts.models import User
from clubs.models import Club
from clubs.selectors import require_owner
from tournaments.models import Tournament
from tournaments.services import create_tournament


def host_event(*, club: Club, owner: User, allow_guests: bool = True, **terms: Any) -> Tournament:
    """On `create_tournament`'s terms, but always private: a public club may not stay public."""
    require_owner(club, owner)
    terms |= {"private": True, "allow_guests": allow_guests}
    return create_tournament(host=owner, circle=club.id, **terms)
