import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.db.models import F

from contests import limits
from contests.races import starting
from contests.races.models import Race
from contests.rooms.models import Member
from contests.tests.playing import lobby_of
from games import engine
from games.tests.playing import winning_tiles
from tests.browser.processes import ONE, TWO, sign_in_new_players, stored_game, two_sites
from tests.browser.tab import PHONE
from tests.cast import make_player
from tests.stack.stepped_clock import SteppedSite

NAMES = ("ada", "bea", "cyd")
NO_SLOW_TIMERS = """
    const later = setTimeout;
    window.setTimeout = (action, ms, ...rest) => (ms >= 10_000 ? 0 : later(action, ms, ...rest));
"""


@pytest.fixture(params=[ONE, TWO])
def sites(request, site, start_site):
    if request.param == ONE:
        yield site, site
    else:
        with two_sites(start_site, SWEEPER_FAIR_PLAY="0") as both:
            yield both


def wait_for_the_board(tab):
    tab.expect("#board [data-tile='0'] >> nth=0").to_be_visible()


def run_of(tab, name):
    return tab.expect(f"#standings li:has(.name:text-is('{name}'))")


def test_three_players_race_to_a_result(visit, network, sites):
    first, second = sites
    flaky = network(second)
    tabs = [visit("/healthz", via=via) for via in (first, second, flaky)]
    sign_in_new_players(first, tabs, NAMES)
    ada, bea, cyd = tabs

    ada.go("/races/").page.click("#new-race")
    path = ada.page.input_value("#race-link").removeprefix(first.url)
    for guest in (bea, cyd):
        guest.go(path).page.click("#ready")
        guest.expect("#leave").to_be_visible()
    ada.expect("#lobby .name").to_have_text(NAMES)
    watcher = visit(path, via=second)
    ada.page.click("#start")
    for tab in tabs:
        wait_for_the_board(tab)
    assert ada.tiles() == bea.tiles() == cyd.tiles()

    game = stored_game(first, ada)
    reveals = winning_tiles(game)
    *most, last = reveals
    for tile in most[:-1]:
        cyd.click(tile)
    cyd.settle()
    flaky.cut()
    cyd.click(most[-1])
    cyd.expect("#activity").to_contain_text("Reconnecting")
    bea.click(game.mines.index("*"))
    bea.expect_status("lost")
    run_of(ada, "bea").to_contain_text("Boom")
    flaky.mend()
    position = game.position
    for tile in most:
        position = engine.play(position, game.minefield, engine.Action.REVEAL, tile)
    opening = game.position.progress
    all_but_one = int(round(100 * (position.progress - opening) / (1 - opening), 6))
    for other in (ada, watcher):
        run_of(other, "cyd").to_contain_text(f"{all_but_one}%")

    for tile in reveals:
        ada.click(tile)
    ada.expect_status("won")
    run_of(bea, "ada").to_have_attribute("data-status", "won")
    assert "*" not in bea.tiles()
    cyd.page.reload()
    cyd.click(last)

    for tab in (*tabs, watcher):
        tab.expect("#standings .replay").to_have_count(3)
        tab.expect("#standings .name").to_have_text(["ada", "cyd", "bea"])
    bea.expect("#board [data-tile=mine]").to_have_count(9)
    bea.expect("#standings .own .name").to_have_text("bea")
    watcher.page.click("#standings .replay >> nth=2")
    watcher.expect("h1").to_contain_text("bea")

    bea.page.click("#rematch")
    ada.expect("#rematch-note").to_be_visible()
    ada.page.click("#rematch")
    bea.expect("#lobby .name").to_have_text(["bea", "ada"])


def test_two_strangers_meet_in_a_quick_race_and_one_gives_up(visit, ada, bea):
    first, second = (visit("/races/", player) for player in (ada, bea))
    first.page.click("#quick-race")
    first.expect("#leave").to_be_visible()
    first.go("/leaderboard/")
    second.expect("#open-races").to_contain_text("ada")
    # However slow this machine is, the first player is not yet away at the start.
    Member.objects.update(seen_at=F("seen_at") + timedelta(hours=1))
    second.page.click("#quick-race")
    second.page.wait_for_selector("#board [data-tile='0']", timeout=60_000)
    first.page.click("#to-race")
    wait_for_the_board(first)

    second.page.click("#give-up summary")
    second.page.click("#end-run")
    run_of(first, "bea").to_contain_text("Gave up")
    second.expect("#time-left").to_be_visible()
    first.win()
    first.expect("#place .notice").to_have_text("You won!")
    second.expect("#place .notice").to_have_text("You took place 2 of 2.")
    second.expect("#time-left").to_be_hidden()
    first.expect("#own-rating").to_contain_text("1563 (+63)")
    run_of(first, "bea").to_contain_text("−63")
    assert first.accessibility_faults() == []
    second.go("/players/bea/")
    second.expect("#rating").to_have_attribute("data-rating", "1437")


def test_a_lobby_follows_a_removal_and_a_host_who_leaves(visit, ada, bea):
    cyd = make_player("cyd")
    path = lobby_of(ada, bea, cyd).get_absolute_url()
    host, heir, removed = (visit("/healthz", player) for player in (ada, bea, cyd))
    for tab in (host, heir, removed):
        # So that no page's regular report can stand in for the live region.
        tab.page.add_init_script(NO_SLOW_TIMERS)
        tab.go(path)
    heir.expect("#lobby .remove:visible").to_have_count(0)
    host.page.get_by_role("button", name="Remove cyd").click()
    host.expect("#lobby .removed").to_be_visible()
    removed.expect("#role").to_contain_text("removed you")
    host.page.click("#leave")
    heir.page.click("#start")
    heir.expect(".messages").to_contain_text("at least 2 players")
    host.page.click("#ready")
    heir.expect("#lobby .remove:visible").to_have_count(1)


def test_a_host_who_walks_away_from_an_open_page_blocks_nobody(visit, ada, bea):
    def reporting(tab):
        return tab.page.expect_response("**/role/")

    race = lobby_of(ada, bea)
    host = visit("/healthz", ada)
    host.page.clock.install()
    with reporting(host):
        host.go(race.get_absolute_url())
    with reporting(host):
        host.page.clock.fast_forward(limits.IDLE_AFTER.seconds * 1000)
    race.members.filter(player=ada).update(seen_at=race.created_at - limits.AWAY_AFTER)
    with reporting(host):
        host.page.clock.fast_forward(limits.PRESENCE_EVERY.seconds * 1000)
    guest = visit(race.get_absolute_url(), bea)
    guest.expect("#start").to_be_visible()
    host.expect("#lobby .own").to_contain_text("Away")

    with reporting(host):
        host.page.mouse.move(200, 200)
    guest.expect("#start").to_be_hidden()
    host.expect("#start").to_be_visible()


def test_on_a_phone_the_viewers_row_never_covers_the_winner(visit, ada, bea):
    race = lobby_of(ada, bea, level="easy")
    starting.start(race, ada)
    winner, loser = (visit(race.get_absolute_url(), each, **PHONE) for each in (ada, bea))
    wait_for_the_board(winner)
    winner.win()
    wait_for_the_board(loser)
    loser.lose()
    loser.expect("#standings .replay").to_have_count(2)
    first_top, own_top = loser.page.evaluate("""() => {
        const rows = [...document.querySelectorAll('#standings li')];
        rows[0].scrollIntoView({block: 'end', behavior: 'instant'});
        return rows.map((row) => row.getBoundingClientRect().top);
    }""")
    assert own_top - first_top > 30


def test_a_race_outlives_a_restart_and_ends_at_its_limit_with_nobody_moving(visit, ada, bea):
    with SteppedSite(settings.DATA_DIR) as site:
        path = lobby_of(ada, bea, level="easy").get_absolute_url()
        host, guest, watcher = (visit(path, player, site) for player in (ada, bea, None))
        host.page.click("#start")
        guest.expect_status("playing")
        watcher.expect("#time-left").to_be_visible()
        race = Race.objects.get()
        site.kill()
        site.start()
        # However slow this machine is, the countdown is still on when the page has loaded.
        site.set_clock(race.latest_round.starts_at - timedelta(minutes=1))
        guest.page.reload()
        assert set(guest.tiles()) == {"."}
        site.set_clock(race.latest_round.starts_at)
        wait_for_the_board(guest)

        site.set_clock(race.latest_round.closes_at - timedelta(seconds=2))
        watcher.page.reload()
        for tab in (watcher, host, guest):
            tab.expect("#standings .replay").to_have_count(2)
        guest.expect("#outcome").to_contain_text("Out of time")
        guest.expect("#rematch").to_be_visible()


def test_a_lobby_that_was_rendered_as_the_race_started_moves_on(visit, ada, bea):
    def start_meanwhile(route):
        page = route.fetch().text()
        starting.start(race, ada)
        ahead = page.replace('data-phase="lobby"', 'data-phase="running"')
        route.fulfill(body=ahead, content_type="text/html")

    race, tab = lobby_of(ada, bea), visit("/healthz", bea)
    tab.page.route(f"**{race.get_absolute_url()}", start_meanwhile, times=1)
    tab.page.goto(tab.url + race.get_absolute_url(), wait_until="commit")
    wait_for_the_board(tab)


def test_a_page_without_sockets_hears_of_the_start(visit, network, ada, bea):
    path = lobby_of(ada, bea, level="easy").get_absolute_url()
    guest = visit(path, bea, network(sockets=False))
    visit(path, ada).page.click("#start")
    wait_for_the_board(guest)
    guest.win()


def test_the_link_can_be_copied_over_plain_http_and_pasted_as_a_code(visit, ada):
    tab = visit("/races/", ada)
    tab.page.add_init_script("delete Navigator.prototype.clipboard")
    tab.page.click("#new-race")
    tab.page.click("#copy-race-link")
    tab.expect("#copy-race-link + [role=status]").to_have_text("Copied.")
    tab.go("/races/").page.press("#race-code", "ControlOrMeta+v")
    tab.page.press("#race-code", "Enter")
    tab.expect("#race-link").to_have_value(re.compile(f"/races/{Race.objects.get()}/$"))


@pytest.mark.parametrize("look", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_the_race_pages_are_accessible_and_fit(visit, ada, look):
    def check():
        assert (tab.accessibility_faults(), tab.scrolls_sideways()) == ([], False)

    guest = make_player("W" * 20)
    path = lobby_of(ada, guest, level="easy").get_absolute_url()
    tab = visit("/races/", ada, **look)
    check()
    tab.go(path)
    check()
    tab.page.click("#start")
    wait_for_the_board(tab)
    check()
    tab.win()
    visit(path, guest).lose()
    tab.expect("#standings .replay").to_have_count(2)
    check()
