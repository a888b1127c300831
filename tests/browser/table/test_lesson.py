from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.table.helpers import Finger, edge_of, expect_drawn, games_after, said, top_of
from web.games.lesson import SEED, STEPS


def test_the_lesson_is_played_by_tapping_and_leads_to_a_game(new_page, axe):
    page = new_page(**PHONE)
    page.goto("/learn/")
    finger, played = Finger(page), []
    expect_drawn(page, games_after(SEED, [])[0])
    finger.tap(*top_of(page, "stock"))
    expect(said(page)).to_contain_text("That is allowed too")
    axe(page)

    for step in STEPS:
        played += step.skipped.split()
        expect(page.get_by_role("heading", name=step.heading, exact=True)).to_be_visible()
        expect_drawn(page, games_after(SEED, played)[-1])
        name, _, target = step.move.partition("-")
        if target == "tail":
            finger.tap(*top_of(page, "tail"))
            expect(said(page)).to_have_text("Now tap the card that goes to the tail.")
        finger.tap(*(edge_of(page, name) if target else top_of(page, "stock")))
        played.append(step.move)

    last = games_after(SEED, played)[-1]
    assert last.board.runs == 1
    expect_drawn(page, last)
    page.get_by_role("button", name="Play an easy deal").click()
    expect(page.locator("#offers")).to_contain_text("Anyone can watch")
    expect(page.locator("#offers")).not_to_contain_text("lesson")
