"""One short journey in each engine but Chromium's, which all the other tests use."""

import pytest
from selenium.webdriver.common.keys import Keys

from games.models import Game
from games.tests.playing import winning_tiles
from tests.browser import other_browsers
from tests.browser.corner import FAR, MINE, NUMBER, SAFE, corner_game
from tests.browser.other_browsers import LEFT, MIDDLE, RIGHT
from tests.cast import PASSWORD

TILES = "#board [role=gridcell]"

# Selenium's class for WebKit calls Selenium in a way that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture(params=[other_browsers.firefox, other_browsers.webkit])
def window(request, tmp_path):
    with other_browsers.window(request.param, tmp_path) as window:
        yield window


def test_sign_up_reveal_flag_chord_win_and_see_the_top_3_change(window, site, visit, bea):
    def play(tile, *buttons, shows, at=None):
        window.click(TILES, tile, buttons)
        look = f"document.querySelectorAll('{TILES}')[{tile if at is None else at}].dataset.tile"
        window.until(lambda: window.read(look) in shows)
        window.find("#game[data-waiting='0']")

    window.go(site.url)
    window.find("#show-sign-up").click()
    window.until(lambda: window.find("#sign-up [name=username]").is_displayed())
    fields = {"username": "ada", "email": "ada@example.org", "password1": PASSWORD}
    for name, value in (fields | {"password2": PASSWORD + Keys.ENTER}).items():
        window.find(f"#sign-up [name={name}]").send_keys(value)
    window.find("#verdict[data-status=idle]")
    window.watch()
    window.click("#new-game")
    window.find("#verdict[data-status=ready]")
    play(40, LEFT, shows="0")
    assert window.read("faults") == []

    # From here on the mines are known, so that each way to chord has something to open.
    ada = (first := Game.objects.get()).player
    first.delete()
    game = corner_game(ada)
    window.go(f"{site.url}/play/")
    window.watch()
    play(FAR, LEFT, shows="1")
    play(MINE, RIGHT, shows=["flag"])
    play(NUMBER, MIDDLE, shows="1", at=SAFE)
    play(4, RIGHT, shows=["flag"])
    play(3, LEFT, RIGHT, shows="1", at=13)
    actions = [move.action for move in game.moves.order_by("number")]
    assert actions[1:] == ["reveal", "flag", "chord", "flag", "chord"]

    game.refresh_from_db()
    for tile in winning_tiles(game):
        play(tile, LEFT, shows="012345678")
    window.find("#verdict[data-status=won]")
    game.refresh_from_db()
    assert f"{game.time_ms / 1000:.3f}" in window.text("#verdict")
    window.until(lambda: "ada" in window.text("#top3"))

    # Only the live socket can bring this page another player's win.
    corner_game(bea)
    visit("/play/", bea).win()
    window.until(lambda: "bea" in window.text("#top3"))
    assert window.read("faults") == []
