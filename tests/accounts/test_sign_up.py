import pytest

from accounts import services
from accounts.models import Token, User
from common.errors import Forbidden, Invalid
from tests.accounts.helpers import PASSWORD


def sign_up(client, username="carol", **fields):
    return client.post("/api/accounts/", {"username": username, "password": PASSWORD, **fields})


def test_an_account_gets_a_token_that_is_stored_only_as_a_hash(api):
    answer = sign_up(api())
    token = answer.json()["token"]
    assert (answer.status_code, answer.json()["username"]) == (201, "carol")
    assert api().post("/api/games/", HTTP_AUTHORIZATION=f"Bearer {token}").status_code == 201
    assert token not in str(list(Token.objects.values()))


def test_a_guest_who_signs_up_keeps_the_games(api):
    guest = api()
    guest.credentials(HTTP_AUTHORIZATION=f"Bearer {api().post('/api/guests/').json()['token']}")
    game = guest.post("/api/games/").json()
    assert sign_up(guest).status_code == 201
    assert guest.get(f"/api/games/{game['id']}/").json()["player"] == "carol"
    assert not User.objects.get().is_guest


def test_a_guest_who_signs_up_on_the_page_stays_signed_in(client, db):
    guest = services.create_guest()
    client.force_login(guest)
    answer = client.post("/sign-up/?next=/rules/", {"username": "carol", "password": PASSWORD})
    assert answer.url == "/rules/"
    assert client.get("/sign-in/").context["user"] == guest == User.objects.get(username="carol")


def test_a_guest_who_signs_up_by_cookie_stays_signed_in(api):
    client = api()
    client.force_login(services.create_guest())
    sign_up(client)
    assert client.post("/api/games/").json()["player"] == "carol"


@pytest.mark.parametrize("twin", ["ZOË", "Zoe\u0308", "\uff3aoë", " zoë "])
def test_names_that_differ_in_case_or_form_are_one(api, twin):
    sign_up(api(), "Zoë")
    assert "taken" in sign_up(api(), twin).json()["fields"]["username"]
    answer = api().post("/api/tokens/", {"username": twin, "password": PASSWORD})
    assert answer.json()["username"] == "Zoë"


@pytest.mark.parametrize("name", ["Bo", "anna.k_2-b", "Дарья", "हिन्दी", "山田太郎", "guest_star"])
def test_names_may_be_in_any_script(api, name):
    assert sign_up(api(), name).json()["username"] == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a", "2 to 30"),
        ("a" * 31, "2 to 30"),
        ("two words", "a space"),
        ("<b>", "less-than"),
        ("a/b", "solidus"),
        ("ali\u200bce", "zero width"),
        ("alice\u3164", "filler"),
        ("alice\ufe0f", "variation"),
        ("..", "starts with"),
        ("-cmd", "starts with"),
        ("\u0430lice", "mix"),
        ("Guest-123", "reserved"),
        ("HOUSE-cat", "reserved"),
        ("deleted-1", "reserved"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(api, name, cause):
    answer = sign_up(api(), name)
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
    assert cause in answer.json()["fields"]["username"]
    assert not User.objects.exists()


def test_a_guest_chooses_a_name_that_is_free(alice):
    guest = services.create_guest()
    with pytest.raises(Invalid, match="taken"):
        services.rename_guest(guest=guest, name="Alice")
    services.rename_guest(guest=guest, name=" Anna  K ")
    assert User.objects.get_by_natural_key("anna-k") == guest
    assert (guest.username, guest.is_guest) == ("Anna-K", True)


def test_a_house_bot_is_made_once_and_has_no_password(db):
    bot = services.ensure_house_bot(name="Tabby")
    assert services.ensure_house_bot(name="Tabby") == bot
    assert (bot.username, bot.is_bot, bot.has_usable_password()) == ("house-Tabby", True, False)


@pytest.mark.parametrize("page", ["/sign-in/", "/sign-up/"])
@pytest.mark.parametrize("target", ["https://evil.test/", "//evil.test", "javascript:alert(1)"])
def test_next_never_leaves_the_site(client, alice, page, target):
    name = "alice" if page == "/sign-in/" else "carol"
    assert client.post(page, {"username": name, "password": PASSWORD, "next": target}).url == "/"


@pytest.mark.parametrize(
    ("password", "cause"), [("short", "too short"), ("password", "common"), ("x" * 257, "256")]
)
def test_a_weak_or_endless_password_is_refused(api, password, cause):
    assert cause in sign_up(api(), password=password).json()["fields"]["password"]


def test_of_two_sign_ups_by_one_guest_the_second_overwrites_nothing(rf, db):
    first, second = rf.post("/"), rf.post("/")
    first.user = services.create_guest()
    second.user = User.objects.get()
    services.sign_up(first, username="carol", password=PASSWORD)
    with pytest.raises(Forbidden):
        services.sign_up(second, username="mallory", password=PASSWORD)
    assert User.objects.get().username == "carol"


def test_a_guest_cannot_turn_its_games_into_a_bots(api):
    guest = services.create_guest()
    sign_up(api(guest), "robot", is_bot=True)
    assert set(User.objects.values_list("is_guest", "is_bot")) == {(True, False), (False, True)}
