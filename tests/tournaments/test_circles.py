import pytest
from msgspec.structs import replace

from accounts.models import User
from common.errors import Forbidden
from tests.tournaments.helpers import close, enter, host, person
from tournaments import guests, log, schedule, services
from tournaments.models import Circle, Tournament

pytestmark = pytest.mark.django_db


@pytest.fixture
def circle():
    return Circle.objects.create(id="family")


def member(circle, username, **fields):
    return circle.members.create(player=person(username), **fields).player


def test_only_members_enter_or_waive_in_any_round(circle, clock):
    ann, outsider = member(circle, "ann"), person("olga")
    first = host(ann, circle=circle.id)
    enter(first, ann)
    with pytest.raises(Forbidden, match="members only"):
        services.waive(tournament=first, player=outsider)
    second, _ = services.next_round(tournament=close(first, clock), host=ann)
    assert second.circle == circle
    with pytest.raises(Forbidden, match="members only"):
        enter(second, outsider)


def test_a_guest_goes_by_their_name_in_the_circle(circle):
    guest = User.objects.create(username="guest-1", name_key="guest-1", is_guest=True)
    circle.members.create(player=guest, name="Aunt Bea")
    tournament = host(member(circle, "ann"), circle=circle.id, allow_guests=True)
    assert guests.name_in(tournament, guest) == "Aunt Bea"
    game, _ = services.enter(tournament=tournament, player=guest, name="Someone else")
    assert game.player_name == "Aunt Bea"


def test_every_owner_hosts_and_nobody_who_has_left(circle):
    ann, ben = member(circle, "ann"), member(circle, "ben", is_owner=True)
    tournament = host(ann, circle=circle.id)
    circle.members.filter(player=ann).delete()
    for refused in ann, member(circle, "cy"):
        with pytest.raises(Forbidden, match="host"):
            services.end_entry(tournament=tournament, host=refused)
    assert services.end_entry(tournament=tournament, host=ben).status == "closing"


def test_one_for_bots_only_begins_once_and_with_no_host():
    ann = person("ann")
    terms = replace(log.terms_of(host(ann)), player=None, allow_bots=True, bots_only=True)
    tournament = schedule.ensure("for-bots", terms)
    assert schedule.ensure("for-bots", terms) == tournament
    assert Tournament.objects.filter(host=None).count() == 1
    enter(tournament, person("robot", is_bot=True))
    with pytest.raises(Forbidden, match="bots only"):
        enter(tournament, ann)
