from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.credentials import announce_revocation
from accounts.models import Token


def cookie(client):
    return {"Cookie": f"sessionid={client.session.session_key}"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Authorization": "Basic abc"}, 401),
    ],
)
def test_a_foreign_origin_or_a_wrong_token_is_turned_away(connect, headers, status):
    with pytest.raises(InvalidStatus) as refused:
        connect(headers=headers)
    assert refused.value.response.status_code == status


def test_a_page_of_the_site_plays_by_its_cookie(connect, socket_url, client, game, alice):
    client.force_login(alice)
    page = connect(headers={**cookie(client), "Origin": f"http://{urlsplit(socket_url).netloc}"})
    assert page.ask("move", game=game.id, seq=1, move="deal")["seq"] == 1


def test_an_old_cookie_may_still_watch(connect, game):
    page = connect(headers={"Cookie": "sessionid=expired123"})
    assert page.ask("watch", game=game.id)["seq"] == 0
    assert page.ask("move", game=game.id, seq=1, move="deal")["code"] == "unauthenticated"


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize("ending", ["token", "session", "password"])
def test_a_socket_ends_with_its_credentials(request, connect, client, alice, ending, announced):
    request.getfixturevalue("no_pulse" if announced else "quick_pulse")
    client.force_login(alice)
    bot, page = connect(alice), connect(headers=cookie(client))
    ended, kept = (bot, page) if ending == "token" else (page, bot)

    if ending == "token":
        Token.objects.all().delete()
    elif ending == "session":
        client.session.delete()
    else:
        alice.set_password("another horse")
        alice.save()
    if announced:
        announce_revocation(alice.pk)

    with pytest.raises(ConnectionClosed) as closed:
        ended.next()
    assert closed.value.rcvd.code == 4401
    if ending == "password":  # It ends tokens too.
        with pytest.raises(ConnectionClosed):
            kept.next()
    else:
        assert kept.rest() == []
