from django.contrib.sessions.models import Session

from accounts.models import Player
from games.tests.playing import started_game, winning_tiles
from tests.browser.tab import PHONE
from tests.cast import make_guest


def tap(tab, tile):
    tab.page.touchscreen.tap(*tab.centre(tile))


def test_nothing_is_stored_before_the_first_tap_which_is_never_lost(visit):
    tab, sent = visit("/try/"), []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    tab.page.check("[name=level][value=hard]")
    tab.page.click("#new-game")
    tab.page.click("#open-preferences")
    tab.page.select_option("[name=theme]", "dark")
    tab.page.keyboard.press("Escape")
    with tab.page.expect_response("**/play/steps/"):
        tab.page.evaluate("dispatchEvent(new Event('game:sync'))")
    tab.expect_status("ready")
    tab.expect("#mines-left").to_have_text("99")
    tab.expect("#top3-panel").to_contain_text("Hard")
    assert (Player.everyone.count(), Session.objects.count()) == (0, 0)

    tab.page.route("**/play/steps/", lambda route: route.abort())
    tab.click(200)
    tab.expect("#activity").to_contain_text("Reconnecting")
    tab.page.on("dialog", lambda dialog: dialog.accept())
    tab.page.reload()
    tab.page.unroute("**/play/steps/")
    tab.expect_status("playing")

    assert (tab.game().level, tab.tiles()[200]) == ("hard", "0")
    tab.wait_until(lambda: any('"player":0' in text for text in sent))
    tab.lose()
    assert any('"reveal"' in text for text in sent)
    tab.wait_until(lambda: Player.everyone.get().theme == "dark")


def test_each_tip_comes_when_it_is_of_use_and_never_again(visit):
    game = started_game(guest := make_guest())
    tab = visit("/try/", guest, **PHONE)
    tab.expect("#first-tip").to_be_empty()
    safe = iter(winning_tiles(game))
    tap(tab, next(safe))
    tab.expect("#first-tip").to_contain_text("A number counts")
    assert tab.accessibility_faults() == []
    while "Hold its tile" not in tab.page.text_content("#first-tip"):
        tap(tab, next(safe))
        tab.settle()
    tab.page.tap("#flag-mode")
    mines = iter(sorted(game.minefield.mines))
    while "Tap a fully flagged" not in tab.page.text_content("#first-tip"):
        tap(tab, next(mines))
        tab.settle()

    tab.go("/try/").start(40)
    tab.expect("#first-tip").to_be_empty()


def test_a_socket_is_refused_where_guests_are_off(visit, start_site):
    started_game(guest := make_guest())
    tab = visit("/try/", guest, via=start_site(SWEEPER_GUESTS="0"))
    tab.expect("#sign-in").to_be_visible()
    code = tab.page.evaluate("""new Promise(closed => {
        new WebSocket(`ws://${location.host}/ws/play/`).onclose = event => closed(event.code);
    })""")
    assert code == 4401
