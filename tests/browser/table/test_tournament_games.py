"""The table under a tournament's clock and secrecy."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.table.helpers import (
    Wire,
    expect_drawn,
    expect_online,
    games_after,
    place,
    post,
    post_moves,
    said,
    start_practice,
    type_move,
)
from tests.vectors import recorded_game

SEED = "game-manx-0"
MOVES = recorded_game(SEED)["moves"]
GAMES = games_after(SEED, MOVES)


def host_and_enter(page, **terms):
    """Returns the tournament's id and the game's."""
    start_practice(page)  # Which makes the visitor a guest.
    terms = {"name": "Club", "seed": SEED, "private": True, "allow_guests": True, **terms}
    tournament = post(page, "/api/tournaments/", duration=600, **terms)["id"]
    game = post(page, f"/api/tournaments/{tournament}/entries/")["id"]
    page.goto(f"/games/{game}/")
    expect_online(page)
    return tournament, game


def test_a_sealed_game_shows_progress_and_then_its_cards(page, new_page, axe):
    tournament, game = host_and_enter(page, format="sealed")
    watcher = new_page(**PHONE)
    start_practice(watcher)
    watcher.goto(f"/games/{game}/")
    post_moves(page, game, MOVES[:8])
    expect(watcher.locator("#moves")).to_have_text("8")
    expect(watcher.get_by_role("heading", name="The cards are face down")).to_be_visible()
    expect(watcher.locator("#board .card:not(.is-face-down)")).to_have_count(0)
    axe(watcher)

    post(watcher, f"/api/tournaments/{tournament}/waiver/")
    expect_drawn(watcher, GAMES[8])
    watcher.get_by_role("button", name="Back one move").click()
    expect_drawn(watcher, GAMES[7])


def test_a_race_turns_its_cards_up_and_deals_without_waiting(page, server, axe):
    wire = Wire(page)
    soon = server.now() + timedelta(seconds=60)
    host_and_enter(page, format="race", starts_at=soon.isoformat())
    server.skip_to(soon.isoformat())
    expect_drawn(page, GAMES[0])
    expect(page.locator("#upcoming-cards > *")).to_have_count(48)
    expect(page.locator("#board .is-next")).to_have_count(4)

    wire.is_holding = True
    for move in MOVES[:8]:
        type_move(page, move)
    assert "deal" in MOVES[:7]
    expect_drawn(page, GAMES[8])
    axe(page)

    place(page, "stock").evaluate("(stock) => { stock.click(); stock.click(); }")
    expect(page.locator("#moves")).to_have_text("9")


def test_a_move_that_misses_the_deadline_is_taken_back(page, server):
    wire = Wire(page)
    host_and_enter(page, format="sealed", clock=60)
    wire.is_holding = True
    type_move(page, MOVES[0])
    expect(page.locator("#clock-label")).to_have_text("Time left")
    server.skip(60)
    expect(page.get_by_role("heading", name="Time ran out")).to_be_visible()
    expect(said(page)).to_contain_text("1 move made here did not count")
    expect_drawn(page, GAMES[0])


@pytest.mark.parametrize(
    ("action", "words"),
    [("removals", "Removed by the host"), ("cancel", "Cancelled by the host")],
)
def test_a_game_that_the_host_ends_says_why(page, server, caller, action, words):
    host, later = caller(), server.now() + timedelta(hours=action == "cancel")
    race = host.host(format="race", starts_at=later.isoformat(), seed=SEED)["id"]
    start_practice(page)
    game = post(page, f"/api/tournaments/{race}/entries/")
    page.goto(f"/games/{game['id']}/")
    expect_online(page)

    host.post(f"tournaments/{race}/{action}", player=game["player"])

    for _ in "live", "loaded again":
        expect(page.locator(".surface").get_by_text(words).locator("visible=true")).to_have_count(1)
        expect(page.get_by_text(re.compile("Time ran out|Time up|Out of time"))).to_have_count(0)
        page.reload()
