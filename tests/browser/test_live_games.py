"""Watching games as they are played: a player's link, the TV, and a private race."""

import pytest
from django.utils import timezone

from contests.races import lobbies, starting
from contests.tests.playing import lobby_of
from games.tests.playing import move, started_game, winning_tiles, won_game
from games.watching import switch
from tests.browser.processes import ONE, TWO, sign_in_new_players, stored_game, two_sites
from tests.browser.tab import PHONE
from tests.cast import make_player
from tests.stack import without_resync

BACKGROUNDS = """[document.documentElement, document.body, document.getElementById("board-card")]
    .map(each => getComputedStyle(each).backgroundColor)"""


@pytest.fixture(params=[ONE, TWO])
def sites(request, start_site):
    """They never read a snapshot unasked, so all that a watcher sees was pushed."""
    env = {"command": without_resync.COMMAND, "SWEEPER_FAIR_PLAY": "0"}
    if request.param == ONE:
        yield (start_site(**env),) * 2
    else:
        with two_sites(start_site, **env) as both:
            yield both


def test_a_watcher_follows_two_games_through_a_restart(visit, sites):
    first, second = sites
    ada, watcher = visit("/healthz", via=first), visit("/", via=second, **PHONE)
    sign_in_new_players(first, [ada], ["ada"])
    ada.go("/play/?level=medium").page.check("#let-watch")
    ada.expect("#watchers").to_have_text("0 watching")
    watcher.page.click("#watch-now")
    watcher.expect("a[data-player]").to_contain_text("ada")
    assert watcher.accessibility_faults() == []
    watcher.look()
    watcher.page.click("a[data-player]")
    ada.expect("#watchers").to_have_text("1 watching")

    def in_step():
        ada.settle()
        game = stored_game(first, ada)
        watcher.expect("#board").to_have_attribute("data-game", game.public_id)
        watcher.wait_until(lambda: watcher.tiles() == game.tiles)
        return game

    def start():
        ada.new_game()
        ada.click(0)
        ada.expect_status("playing")
        return in_step()

    game = start()
    flagged, *_, hit = sorted(game.minefield.mines)
    ada.click(flagged, "right")
    in_step()
    watcher.expect("#mines-left").to_have_text("39")
    watcher.expect("#board [data-previous]").to_have_attribute("data-tile", "flag")
    watcher.expect("#timer").not_to_have_attribute("data-seconds", "0")
    assert watcher.accessibility_faults() == []
    assert not watcher.scrolls_sideways()
    ada.click(hit)
    watcher.expect_status("lost")
    in_step()
    watcher.expect("#face").to_have_attribute("data-face", "dead")
    watcher.expect("#replay").to_have_attribute("href", f"/games/{game.public_id}/")

    ada.page.check("[name=level][value=field]")
    reveals = winning_tiles(start())
    for site in set(sites):
        site.kill()
    ada.click(reveals[0])
    for site in set(sites):
        site.start()
    in_step()
    ada.expect("#watchers").to_have_text("1 watching")
    for tile in reveals[1:]:
        ada.click(tile)
    watcher.expect_status("won")
    in_step()
    watcher.expect("#face").to_have_attribute("data-face", "win")

    overlay = visit("/players/ada/watch/?bare", via=second, color_scheme="dark")
    ada.expect("#watchers").to_have_text("2 watching")
    assert set(overlay.page.evaluate(BACKGROUNDS)) == {"rgba(0, 0, 0, 0)"}
    overlay.expect(".site-header, #verdict:visible, #face:visible").to_have_count(0)
    box = overlay.page.locator("#board-card").bounding_box()
    assert 0 <= box["y"] < 20
    assert 748 < box["y"] + box["height"] <= 768

    other_tab = ada.second_tab("/play/")
    other_tab.page.uncheck("#let-watch")
    for tab in (watcher, overlay):
        tab.expect("#board [data-tile]").to_have_count(0)
    ada.page.bring_to_front()
    ada.expect("#let-watch").not_to_be_checked()
    ada.expect("#watch-link").to_have_count(0)


def test_the_switch_outlasts_a_dead_network_and_leaves_space_to_the_game(visit, ada):
    tab = visit("/play/?level=hard", ada)
    hidden = tab.start().tiles.index(".")
    tab.page.route("**/watch/switch/", lambda request: request.abort(), times=1)
    tab.page.check("#let-watch")
    tab.expect("#watch-link").to_be_visible()
    tab.point_at(hidden)
    tab.page.keyboard.press("Space")
    tab.expect("#board [data-tile=flag]").to_have_count(1)
    tab.expect("#let-watch").to_be_checked()
    own = tab.second_tab("/players/ada/watch/")
    own.expect("#own-link").to_have_value(own.page.url)
    assert own.accessibility_faults() == tab.accessibility_faults() == []


def test_the_tv_prefers_a_live_game_and_cuts_to_a_records_pace(visit, ada, bea, settings):
    settings.SWEEPER_FAIR_PLAY = False
    record = won_game(make_player("cyd"), 3_600_000, "medium")
    tv = visit("/tv/")

    def expect_on_stage(game, *words):
        tv.expect("#stage").to_have_attribute("data-game", game.public_id)
        for word in words:
            tv.expect("#caption").to_contain_text(word)

    expect_on_stage(record, "Replay", "cyd")
    for player in (ada, bea):
        switch.turn_on(player, timezone.now())
    adas = started_game(ada, "hard")
    expect_on_stage(adas, "Live", "ada")
    beas = started_game(bea, "medium")
    for tile in winning_tiles(beas)[:-1]:
        move(beas, "reveal", tile)
    expect_on_stage(beas, "Live", "bea", "Record pace")
    tv.expect("#stage [data-tile=hidden]").to_have_count(beas.tiles.count("."))
    assert tv.accessibility_faults() == []
    for player in (ada, bea):
        switch.turn_off(player)
    expect_on_stage(record, "Replay", "cyd")


def test_a_racer_who_is_out_and_an_invited_onlooker_see_the_boards(visit, ada, bea):
    race = lobby_of(ada, bea, make_player("cyd"), level="hard")
    path = race.get_absolute_url()
    host, racer, onlooker = visit(path, ada), visit(path, bea, **PHONE), visit(path)
    host.look()
    host.page.click("#show-boards")
    racer.expect("#boards-shown").to_be_visible()
    lobbies.join(race, ada, timezone.now())
    starting.start(race, ada)
    for tab in (host, racer):
        tab.expect("#board [data-tile='0'] >> nth=0").to_be_visible()
    onlooker.expect("#rivals figcaption").to_have_text(["ada", "bea", "cyd"])
    host.lose()
    host.expect("#rivals figcaption").to_have_text(["bea", "cyd"])
    racer.expect("#rivals, #rivals-source").to_have_count(0)

    racer.click(racer.game().tiles.index("."), "right")
    for tab in (host, onlooker):
        tab.expect(f"#rivals [data-racer='{bea.pk}'] [data-tile=flag]").to_have_count(1)
        assert tab.accessibility_faults() == []
    racer.look()
    racer.lose()
    racer.expect("#rivals figure").to_have_count(2)
    assert not racer.scrolls_sideways()
