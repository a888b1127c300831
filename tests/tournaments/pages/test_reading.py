from datetime import timedelta

import pytest

from tests.tournaments.helpers import close, disqualify, enter, enter_with, host, person
from tests.tournaments.pages.helpers import MARKUP, count_queries, page, visitor, words
from tournaments import schedule, services
from web.tournaments.words import span, stopwatch

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_daily_leads_to_todays_own_address():
    assert visitor().get("/tournaments/daily/").url == "/tournaments/daily-2031-03-10/"


@pytest.mark.parametrize(
    "address",
    ["nothing/", "%00/", "nothing/wall/", "nothing/enter/", "dailies/2031/4/", "dailies/2031/0/",
     "dailies/0/1/", "dailies/99999999999999999999/1/"],
)  # fmt: skip
def test_what_does_not_exist_says_where_to_go(address):
    response = visitor().get(f"/tournaments/{address}")
    assert response.status_code == 404
    assert "See the tournaments" in words(response)


def test_the_seed_and_the_exports_wait_for_the_close(alice, clock):
    tournament, client = host(alice), visitor(alice)
    enter(tournament, alice, "resign")
    secrets = [tournament.deal.seed, "/csv/", "/archive/", "/retry/"]

    before = client.get(page(tournament)).text
    assert tournament.deal.commitment in before
    assert [each for each in secrets if each in before] == []
    close(tournament, clock)
    after = client.get(page(tournament)).text
    assert [each for each in secrets if each in after] == secrets


def test_the_podium_shares_ranks_labels_bots_and_leaves_out_the_disqualified(alice, bob, clock):
    tournament = host(alice, allow_bots=True)
    cheat = enter_with(tournament, person("cheat"), 50)
    enter_with(tournament, alice, 40, score_move=90)
    enter_with(tournament, person("tabby", is_bot=True), 40, score_move=90)
    disqualify(cheat)
    close(tournament, clock)
    shown = visitor().get(page(tournament))
    assert [each.player for each in shown.context["podium"]] == ["alice", "tabby"]
    assert "tabby Bot Rank 1 40 points 90 moves" in words(shown)


def test_the_result_to_share(alice, bob, clock):
    tournament = host(alice)
    enter_with(tournament, alice, 27, score_move=61, score_ms=247_900)
    enter(tournament, bob)
    assert "result" not in visitor(bob).get(page(tournament)).context
    assert "Rank 1 of 2 so far" in visitor(alice).get(page(tournament)).context["result"]

    close(tournament, clock)
    assert visitor(alice).get(page(tournament)).context["result"].splitlines() == [
        "Manx · Club night",
        "🐈🐈⬜⬜ 27/52 in 61 moves, 4:07",
        "Rank 1 of 2",
        f"http://testserver{page(tournament)}",
    ]


def test_a_private_tournament_is_listed_only_for_its_own_people(alice, bob, clock):
    secret = host(alice, name="Secret", private=True)
    public = host(alice, name="Public")
    enter(secret, bob)
    enter(public, bob)
    stranger = person("carol")

    def listed(user, tab):
        text = visitor(user).get("/tournaments/", {"show": tab}).text
        return [each.name for each in (secret, public) if each.id in text]

    assert listed(None, "open") == listed(alice, "open") == ["Public"]
    assert listed(alice, "yours") == listed(bob, "yours") == ["Secret", "Public"]
    assert listed(None, "yours") == listed(stranger, "yours") == []
    close(secret, clock)
    assert listed(alice, "finished") == ["Public"]


def test_the_list_is_paged_and_forgives_a_bad_page():
    for number in range(21):
        host(person(f"host{number}"))
    pages = [
        visitor().get("/tournaments/", query).context["page"]
        for query in ({}, {"page": 2}, {"page": "x", "show": "x"})
    ]
    assert [len(each) for each in pages] == [20, 1, 20]


def test_the_calendar_offers_closed_dailies_for_practice(alice, bob, clock):
    march = schedule.todays_daily()
    enter_with(march, alice, 20)
    enter_with(march, bob, 31)
    close(march, clock)
    clock.shift(timedelta(days=25))

    april = visitor(alice).get("/tournaments/dailies/")
    assert "/tournaments/dailies/2031/3/" in april.text
    assert "Practise" not in words(april)
    shown = visitor(alice).get("/tournaments/dailies/2031/3/")
    assert "10 Mon Winner: bob 2 entrants You: 20, rank 2 Practise" in words(shown)
    assert page(march, "retry") in shown.text
    assert (len(shown.context["blank_days"]), shown.context["earlier"]) == (5, None)


def test_a_name_with_markup_stays_text(alice, bob):
    tournament = host(alice, name=MARKUP, seed=MARKUP)
    game = enter(tournament, bob)
    actions = ["", "wall", "enter", "waive", "end-entry", "remove"]
    addresses = [page(tournament, action) for action in actions]
    for address in [*addresses, "/tournaments/", game.get_absolute_url()]:
        response = visitor(alice).get(address, {"player": f'">{MARKUP}'})
        assert MARKUP in words(response), address
        assert MARKUP not in response.text, address


def test_queries_do_not_grow_with_the_field(alice, clock):
    def hold(entrants):
        daily = schedule.todays_daily()
        hosted = host(person(f"host{entrants}"))
        for tournament in (daily, hosted):
            enter_with(tournament, alice, 5)
            for number in range(entrants):
                game = enter_with(tournament, person(f"p{tournament.id[-9:]}{number}"), number)
        close(daily, clock)
        hosted.refresh_from_db()
        services.next_round(tournament=hosted, host=hosted.host)
        addresses = [page(daily), page(hosted), page(hosted, "wall"), game.get_absolute_url()]
        addresses += [f"/tournaments/?show={tab}" for tab in ("open", "finished", "yours")]
        client = visitor(alice)
        return [count_queries(client, each) for each in [*addresses, "/tournaments/dailies/"]]

    assert hold(2) == hold(12)


def test_spans_and_times_read_well():
    spans = [span(each) for each in (1, 90, 2700, 3600, 5400, 604_800)]
    assert spans == ["1 second", "90 seconds", "45 minutes", "1 hour", "90 minutes", "7 days"]
    assert [stopwatch(ms) for ms in (0, 59_999, 3_847_000)] == ["0:00", "0:59", "1:04:07"]
