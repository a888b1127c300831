from playwright.sync_api import expect

from tests.browser.site.helpers import WIN, follow, press
from tests.browser.table.helpers import expect_drawn, games_after

GAMES = games_after(WIN["seed"], WIN["moves"])
UNTIL_ALL_GAMES_ARE_IDLE = 5 * 60


def tile(page, game):
    return page.locator(f'.tile[href="/games/{game}/"]')


def expect_painted(tile, game):
    """A thumbnail is a canvas, so this reads the words that stand for it."""
    sizes = ", ".join(str(len(pile)) for pile in game.board.piles)
    words = f"Piles of {sizes} cards, {len(game.board.stock) // 4} deals left"
    expect(tile.get_by_role("img", name=words)).to_be_visible()


def test_the_wall_shows_sixteen_boards_on_one_socket_with_the_leader_first(caller, page):
    players = [caller() for _ in range(17)]
    race = players[0].host(format="race", seed=WIN["seed"])
    games = [player.enter(race) for player in players]
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(f"/tournaments/{race['id']}/wall/")
    expect(page.locator(".tile")).to_have_count(16)
    expect(tile(page, games[16])).to_have_count(0)

    players[16].play(games[16], *WIN["moves"][:20])
    expect(page.locator(".tile").first).to_contain_text(players[16].name)
    expect_painted(tile(page, games[16]), GAMES[20])
    expect(page.locator(".tile")).to_have_count(16)

    players[3].play(games[3], *WIN["moves"][:21])
    expect(page.locator(".tile").first).to_contain_text(players[3].name)
    order = [3, 16, 0, 1, 2, *range(4, 15)]
    expect(page.locator(".tile bdi")).to_have_text([players[each].name for each in order])
    assert len(sockets) == 1


def test_a_sealed_wall_shows_progress_and_then_cards(caller, page):
    player = caller()
    tournament = player.host(seed=WIN["seed"])
    game = player.enter(tournament)
    page.goto(f"/tournaments/{tournament['id']}/wall/")
    expect(tile(page, game).get_by_text("Sealed")).to_be_visible()
    player.play(game, *WIN["moves"][:20])
    expect(tile(page, game)).to_contain_text(f"{GAMES[20].score}/52")
    expect(tile(page, game)).to_contain_text("20 moves")
    expect(tile(page, game).get_by_role("img")).to_have_count(0)

    follow(page, "Waive and watch")
    press(page, "Waive and watch")
    expect_painted(tile(page, game), GAMES[20])


def test_the_home_page_follows_a_practice_game_card_by_card(server, caller, page):
    server.skip(UNTIL_ALL_GAMES_ARE_IDLE)
    page.goto("/")
    expect(page.get_by_text("Nobody is playing just now")).to_be_visible()
    player = caller()
    game = player.post("games", seed=WIN["seed"])["id"]
    for count, move in enumerate(WIN["moves"][:3], 1):
        player.play(game, move)
        expect_painted(tile(page, game), GAMES[count])
    expect(page.get_by_text("Nobody is playing just now")).to_be_hidden()


def test_tv_passes_over_a_sealed_game_and_moves_on_when_its_game_ends(server, caller, page):
    server.skip(UNTIL_ALL_GAMES_ARE_IDLE)
    hidden, ahead, behind = caller("Hidden"), caller(), caller()
    sealed = hidden.enter(hidden.host(seed=WIN["seed"], private=False), *WIN["moves"][:40])
    page.goto("/tv/")
    expect(tile(page, sealed).get_by_text("Sealed")).to_be_visible()
    expect(page.get_by_text("Nothing on just now")).to_be_visible()

    first = ahead.post("games", seed=WIN["seed"])["id"]
    ahead.play(first, *WIN["moves"][:20])
    expect(page.locator("#tv-player")).to_have_text(ahead.name)
    behind.play(behind.post("games", seed=WIN["seed"])["id"], WIN["moves"][0])
    ahead.play(first, WIN["moves"][20])
    expect_drawn(page, GAMES[21], board="#tv-board")

    ahead.play(first, "resign")
    expect(page.locator("#tv-player")).to_have_text(behind.name)
    expect_drawn(page, GAMES[1], board="#tv-board")
