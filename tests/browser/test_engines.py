"""A game from the home page to its replay, in Firefox and in WebKit.

To look at its screenshots, give pytest a `--basetemp`.
"""

import pytest

from tests.browser.engines import Firefox, WebKit, is_installed
from tests.browser.site.helpers import WIN

pytestmark = pytest.mark.slow

ENTER = "\ue007"
OPAQUE = "rgb("
RECORD_ERRORS = """void (
  window.errors = [],
  addEventListener("error", ({ message }) => errors.push(message)),
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)))
)"""


@pytest.fixture(params=[Firefox, WebKit])
def window(request, tmp_path):
    if not is_installed(request.param):
        pytest.skip(f"Needs {' and '.join(request.param.PROGRAMS)}")
    with request.param.opened(tmp_path) as window:
        yield window


def the(selector):
    return f"document.querySelector('{selector}')"


def test_a_game_its_settings_and_its_replay(server, window, tmp_path):
    def photograph(name):
        (tmp_path / f"{name}.png").write_bytes(window.screenshot())

    def wait_for_move(seq):
        window.until(f"{the('#game-page')}.dataset.head === '{seq}'")

    window.goto(server.url)
    window.until(f"{the('card-fan')}.children.length")
    photograph("home")
    field = f'<input type="hidden" name="seed" value="{WIN["seed"]}">'
    window.evaluate(f"{the('#practice')}.insertAdjacentHTML('beforeend', '{field}')")
    window.click("#practice .button")
    window.until(f"{the('#game-page')}?.dataset.connection === 'online'")
    window.evaluate(RECORD_ERRORS)
    colour = window.until(f"getComputedStyle({the('.card[data-card]')}).backgroundColor")
    assert colour.startswith(OPAQUE)

    window.click("#open-settings")
    window.click("#prefer-sound")
    photograph("settings")
    window.click_at(5, 200)
    window.until(f"!{the('#settings-dialog')}.open")

    window.click('[data-place="stock"]')
    wait_for_move(1)
    window.click("#undo")
    wait_for_move(2)
    window.click("#typed-move")
    for seq, move in enumerate(WIN["moves"], 3):
        window.type(move + ENTER)
        wait_for_move(seq)
        if seq == 40:
            photograph("playing")
    window.until(f"{the('#result-heading')}.textContent.includes('won')")
    photograph("won")

    window.click("#watch-replay")
    window.until(f"{the('#scrub')}.value === '2'")
    photograph("replay")
    assert window.evaluate("errors") == []
