"""Every move counts once and in order. A flag toggles, so a lost or doubled one shows."""

import pytest
from django.utils import timezone

from games import lifecycle
from games.models import Game
from games.tests.playing import move, started_game, winning_tiles
from tests.browser.corner import FAR, MINE, SAFE, corner_game, hidden_tiles

TRANSPORTS = pytest.mark.parametrize("sockets", [True, False], ids=["socket", "post"])

RIGHT_CLICKS = """([index, times]) => {
    for (let click = 0; click < times; click++) {
        const tile = document.querySelectorAll("#board [role=gridcell]")[index];
        tile.dispatchEvent(new MouseEvent("mousedown", {button: 2, buttons: 2, bubbles: true}));
        tile.dispatchEvent(new MouseEvent("mouseup", {button: 2, bubbles: true}));
    }
}"""


def flag(tab, tiles):
    for tile in tiles:
        tab.click(tile, "right")


def check_made_in_order(tab, tiles):
    tab.settle()
    game = tab.game()
    assert [made.tile for made in game.moves.order_by("number")][1:] == list(tiles)
    assert tab.tiles() == game.tiles
    tab.expect("#notice").to_be_empty()


def on_socket(tab):
    """Wait until the page has moved from POST to its socket."""
    module = tab.page.get_attribute("link[href$='/connection.js']", "href")
    tab.wait_until(lambda: tab.page.evaluate("async m => (await import(m)).socket.isOpen", module))
    return tab


@TRANSPORTS
def test_moves_survive_cut_connections_and_lost_replies(visit, ada, network, sockets):
    tiles = hidden_tiles(started_game(ada, "hard"))[:30]
    line = network(rtt=0.04, sockets=sockets)
    tab = visit("/play/", ada, via=line)
    flag(tab, tiles[:10])
    tab.settle()
    line.delivers_replies = False
    flag(tab, tiles[10:15])
    tab.wait_until(lambda: tab.game().move_count > 11 or not sockets)
    line.cut()
    flag(tab, tiles[15:20])
    tab.expect("#activity").to_have_text("Reconnecting… Moves waiting: 10.")
    line.mend()
    flag(tab, tiles[20:])
    check_made_in_order(tab, tiles)
    tab.expect("#activity").to_have_text("Sweeping…")


def test_waiting_moves_outlive_a_reload(visit, ada, network):
    corner_game(ada)
    line = network(sockets=False)
    tab = visit("/play/", ada, via=line)
    tab.page.route("**/play/steps/", lambda route: route.abort())
    flag(tab, [MINE, FAR])
    tab.page.reload()
    assert tab.tiles().count("F") == 2
    tab.page.unroute("**/play/steps/")
    check_made_in_order(tab, [MINE, FAR])


def test_a_move_answered_while_the_page_reloads_is_on_the_new_page(visit, ada, network):
    corner_game(ada)
    tab, held = visit("/play/", ada, via=network(sockets=False)), []
    tab.page.route("**/play/steps/", lambda route: route.abort())
    tab.page.route("**/play/", lambda route: held.append((route, route.fetch())))
    flag(tab, [MINE])
    tab.page.evaluate("setTimeout(() => location.reload())")
    tab.wait_until(lambda: held)
    with tab.page.expect_request_finished(lambda request: request.method == "POST"):
        tab.page.unroute("**/play/steps/")
    tab.page.wait_for_timeout(300)
    tab.page.route("**/play/steps/", lambda route: route.abort())
    [(route, older_page)] = held
    with tab.page.expect_event("load"):
        route.fulfill(response=older_page)
    flag(tab, [FAR])
    tab.page.unroute("**/play/steps/")
    check_made_in_order(tab, [MINE, FAR])


def test_a_new_game_from_before_a_reload_never_replaces_a_later_one(visit, ada, network):
    tab = visit("/play/", ada, via=network(sockets=False))
    tab.page.route("**/play/steps/", lambda route: route.abort())
    tab.page.keyboard.press("F2")
    tab.page.reload()
    tab.page.keyboard.press("F2")
    tab.click(40)
    tab.page.route("**/play/steps/", lambda route: (route.fetch(), route.abort()))
    tab.wait_until(ada.games.exclude(status="ready").exists)
    tab.page.unroute_all(behavior="ignoreErrors")
    tab.settle()
    assert [game.status for game in ada.games.all()] == ["playing"]
    assert tab.tiles() == tab.game().tiles


def test_a_silent_socket_is_noticed(visit, ada, network):
    corner_game(ada)
    line = network()
    tab = on_socket(visit("/play/", ada, via=line))
    line.go_silent()
    flag(tab, [MINE, FAR])
    check_made_in_order(tab, [MINE, FAR])


def test_moves_made_while_the_server_is_dead_are_made_when_it_returns(visit, ada, start_site):
    corner_game(ada)
    site = start_site()
    tab = visit("/play/", ada, via=site)
    flag(tab, [MINE])
    site.kill()
    flag(tab, [FAR, SAFE])
    tab.expect("#activity").to_contain_text("Reconnecting…")
    site.start()
    check_made_in_order(tab, [MINE, FAR, SAFE])
    on_socket(tab)


@TRANSPORTS
def test_a_click_straight_after_f2_lands_on_the_new_board(visit, ada, network, sockets):
    old = corner_game(ada)
    tab = visit("/play/?level=hard", ada, via=network(rtt=0.2, sockets=sockets))
    tab.click(MINE)
    tab.page.keyboard.press("F2")
    tab.click(400)
    tab.settle()
    old.refresh_from_db()
    assert (old.status, tab.game().level, tab.game().tiles[400]) == ("lost", "hard", "0")
    assert tab.tiles() == tab.game().tiles
    tab.expect_status("playing")


def test_new_game_does_not_overtake_a_winning_move(visit, ada, network):
    game = started_game(ada)
    *rest, last = winning_tiles(game)
    for tile in rest:
        move(game, "reveal", tile)
    line = network()
    tab = visit("/play/", ada, via=line)
    line.cut()
    tab.click(last)
    tab.page.keyboard.press("F2")
    line.mend()
    tab.expect_status("ready")
    tab.expect("#best").to_contain_text(f"{ada.scores.get().time_ms / 1000:.3f}")
    assert set(tab.tiles()) == {"."}


def test_a_second_tab_follows_the_first(visit, ada):
    corner_game(ada)
    first = visit("/play/", ada)
    second = first.second_tab("/play/")
    flag(first, [MINE])
    second.wait_until(lambda: second.tiles()[MINE] == "F")
    flag(second, [FAR])
    check_made_in_order(second, [MINE, FAR])
    second.new_game()
    first.expect_status("ready")
    assert (first.game(), set(first.tiles())) == (second.game(), {"."})


def test_moves_that_another_device_overtook_are_dropped_with_a_word(visit, ada, network):
    game = corner_game(ada)
    line = network()
    tab = visit("/play/", ada, via=line)
    line.cut()
    flag(tab, [FAR, SAFE])
    move(game, "flag", MINE)
    line.mend()
    tab.expect("#notice").to_contain_text("another tab. Moves not made: 2.")
    assert tab.tiles() == tab.game().tiles == game.tiles


@TRANSPORTS
def test_moves_past_the_rate_limit_are_kept_and_follow(visit, ada, network, sockets):
    corner_game(ada)
    tab = visit("/play/", ada, via=network(sockets=sockets))
    tab.page.evaluate("""() => {
        const note = ([change]) => window.told ||= change.target.textContent;
        new MutationObserver(note).observe(document.getElementById("notice"), {childList: true});
    }""")
    # A busy machine clicks slowly, and a socket that opens late brings a burst of its own.
    clicks = 0
    while clicks < 1200 and not tab.page.evaluate("window.told"):
        tab.page.evaluate(RIGHT_CLICKS, [FAR, 50 if clicks else 351])
        clicks += 50 if clicks else 351
        tab.settle()
    check_made_in_order(tab, [FAR] * clicks)
    assert "30 moves a second" in tab.page.evaluate("told")


def test_moves_past_a_games_limit_are_dropped_with_a_word(visit, ada):
    corner_game(ada)
    Game.objects.update(move_count=20 * 81)
    tab = visit("/play/", ada)
    flag(tab, [FAR])
    tab.expect("#notice").to_contain_text(
        "limit of 1620 moves. Start a new one. Moves not made: 1."
    )
    assert tab.tiles()[FAR] == "."


@TRANSPORTS
def test_a_line_that_swallowed_everything_is_used_as_soon_as_it_returns(
    visit, ada, network, sockets
):
    corner_game(ada)
    line = network(sockets=sockets)
    tab = visit("/play/", ada, via=line)
    tab.page.clock.install()
    tab.page.reload()
    line.delivers_replies = False
    flag(tab, [MINE])
    # Long enough for the page's patience with each attempt to grow to its most.
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    tab.page.clock.run_for(25_000)
    tab.expect("#activity").to_have_text("Reconnecting… Moves waiting: 1.")
    line.go_silent()
    line.mend()
    tab.page.clock.resume()
    check_made_in_order(tab, [MINE])


def test_a_move_made_just_after_a_pause_elsewhere_leaves_no_hidden_board(visit, ada, network):
    game = corner_game(ada)
    tab = visit("/play/", ada, via=network(sockets=False))
    tab.page.route("**/play/steps/", lambda route: route.abort())
    flag(tab, [MINE])
    lifecycle.set_paused(game, True, timezone.now())
    tab.page.reload()
    lifecycle.set_paused(game, False, timezone.now())
    tab.page.unroute("**/play/steps/")
    tab.expect("#activity").to_contain_text("Sweeping…")
    check_made_in_order(tab, [MINE])


def test_a_top_3_that_did_not_arrive_is_asked_for_again(visit, ada):
    tab = visit("/play/?level=easy", ada)
    tab.page.route("**/top3-panel/*", lambda route: route.abort(), times=1)
    with tab.page.expect_event("requestfailed", lambda request: "top3-panel" in request.url):
        tab.page.click("#picker label:has([value=hard])")
    tab.click(0)
    tab.expect("#top3-panel h2").to_contain_text("Hard")


@TRANSPORTS
def test_a_page_left_open_does_nothing_as_the_next_player_to_sign_in(
    visit, ada, bea, network, sockets
):
    game = corner_game(bea)
    line = network(sockets=sockets)
    tab = visit("/play/", ada, via=line)
    line.cut()
    tab.page.keyboard.press("F2")
    tab.sign_in_as(bea)
    line.mend()
    tab.expect(".player-name").to_have_text(bea.username)
    assert (tab.game(), tab.game().status) == (game, "playing")
