"""Several browsers on one board."""

import contextlib
import re

import pytest

from contests.coop.tests.teaming import playing_team
from games import engine
from games.tests.boards import PROVEN_MINE, PROVEN_SAFE, UNKNOWN_MINE
from games.tests.teaming import act
from tests.browser.tab import PHONE
from tests.site import Site
from tests.stack import store, without_resync
from tests.stack.servers import Postgres, Redis

# On PROVABLE: the 1 above PROVEN_MINE, and the safe tile to the left of that mine.
ONE, LEFT = 6, 10


@pytest.fixture(params=["one process", "two on PostgreSQL and Redis"])
def sites(request, tmp_path):
    with contextlib.ExitStack() as running:
        env = {"DATABASE_URL": "", "REDIS_URL": ""}
        if is_pair := request.param.startswith("two"):
            postgres, redis = running.enter_context(Postgres()), running.enter_context(Redis())
            env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        yield [
            running.enter_context(Site(tmp_path, without_resync.COMMAND, **env))
            for _ in range(1 + is_pair)
        ]


def sign_in(tab, cookie, path):
    name, value = cookie.split("=")
    tab.page.context.add_cookies([{"name": name, "value": value, "url": tab.url}])
    return tab.go(path)


def join(tab, nickname):
    tab.page.fill("#nickname", nickname)
    tab.page.click("#join")
    tab.expect("#shares .own").to_contain_text(nickname)


def stored_game(site):
    columns = "width, height, mine_count, tiles, mines"
    ((width, height, count, tiles, mines),) = store.query(site, f"SELECT {columns} FROM games_game")
    grid = engine.Grid(width, height)
    return engine.Position(grid, count, tiles), engine.Minefield(grid, mines)


def clicks_that_clear(position, minefield):
    """Openings first, so that no click lands on a tile that another of them opens."""
    safe = [tile for tile in range(position.grid.size) if tile not in minefield.mines]
    for tile in sorted(safe, key=minefield.opened):
        if position.tiles[tile] == ".":
            position = engine.play(position, minefield, engine.Action.REVEAL, tile)
            yield tile


def test_three_clear_a_board_through_delay_a_cut_and_a_kill(sites, network, visit):
    first, last = sites[0], sites[-1]
    links = [network(site, rtt=0.2) for site in (first, last, last)]
    cookies = store.sign_in_new_players(first, ["ada", "bea"])
    ada = sign_in(visit("/healthz", via=links[0]), cookies[0], "/races/")
    ada.page.click("form[action='/coop/new/'] summary")
    ada.page.select_option(".coop-options [name=level]", "medium")
    ada.page.click("#new-coop")
    ada.page.wait_for_url(re.compile("/coop/"))
    path = re.search("/coop/.*", ada.page.input_value("#coop-link"))[0]
    join(bea := sign_in(visit("/healthz", via=links[1]), cookies[1], path), "bea")
    ada.new_game()
    ada.click(0)
    bea.expect_status("playing")
    join(gus := visit(path, via=links[2], **PHONE), "Gus")
    gus.look()
    tabs, made = [ada, bea, gus], [[0], [], []]
    *plan, last_tile = clicks_that_clear(*stored_game(first))

    def play(tiles):
        for turn, tile in enumerate(tiles):
            tab = tabs[turn % 3]
            press = tab.page.touchscreen.tap if tab is gus else tab.page.mouse.click
            press(*tab.centre(tile))
            made[turn % 3].append(tile)

    def agree():
        for tab in tabs:
            tab.settle()
        for tab in tabs:
            tab.wait_until(lambda tab=tab: tab.tiles() == stored_game(first)[0].tiles)

    quarter = len(plan) // 4
    play(plan[:quarter])
    # What Gus sends is stored, but he never hears so.
    links[2].delivers_replies = False
    play(plan[quarter : quarter + 3])
    links[2].cut()
    play(plan[quarter + 3 : 2 * quarter])
    links[2].mend()
    agree()

    play(plan[2 * quarter : 3 * quarter])
    last.kill()
    play(plan[3 * quarter :])
    last.start()
    agree()

    def sees_the_pointer():
        # A busy process drops pointers, so this one keeps moving.
        for tile in (0, last_tile):
            ada.point_at(tile)
            ada.page.wait_for_timeout(300)
        return bea.page.locator("#board [data-doing=pointing][data-by=A]").count()

    bea.wait_until(sees_the_pointer)
    play([last_tile])
    for tab in tabs:
        tab.expect_status("won")
        tab.expect("#shares").to_have_attribute("data-phase", "over")
    agree()
    stored = store.query(first, "SELECT author, tile FROM games_move ORDER BY number")
    assert [[tile for author, tile in stored if author == seat] for seat in range(3)] == made
    assert gus.accessibility_faults() == []

    gus.page.tap("#play-again")
    for tab in tabs:
        tab.expect_status("ready")
        tab.expect("#shares .seat").to_have_text(["A", "B", "C"])
        assert set(tab.tiles()) == {"."}


def test_two_who_act_on_one_tile_get_what_both_meant(visit, network, ada, bea):
    team, game = playing_team(ada, bea)
    link = network()
    host, other = visit(team.get_absolute_url(), ada), visit(team.get_absolute_url(), bea, link)

    # The tile opens between the press and the release, beside a wrong flag.
    other.point_at(LEFT)
    other.page.mouse.down()
    host.click(15, "right")
    host.click(LEFT)
    other.wait_until(lambda: other.tiles()[LEFT] == "1")
    other.page.mouse.up()
    other.settle()
    assert other.game().tiles[PROVEN_MINE] == "."

    # Cut off, she sees no flag there, and has her proved tile at once all the same.
    link.cut()
    host.click(PROVEN_MINE, "right")
    host.settle()
    other.click(PROVEN_MINE, "right")
    other.click(ONE)
    assert other.tiles()[PROVEN_MINE : PROVEN_SAFE + 1] == "F2"
    link.mend()
    other.settle()
    host.wait_until(lambda: host.tiles() == other.tiles() == host.game().tiles)
    assert host.tiles()[PROVEN_MINE : PROVEN_SAFE + 1] == "F2"

    # Cut off again, she clicks a flag that has been lifted from its mine.
    link.cut()
    host.click(PROVEN_MINE, "right")
    host.settle()
    other.click(PROVEN_MINE)
    link.mend()
    other.settle()
    assert other.game().tiles[PROVEN_MINE] == "."

    other.click(UNKNOWN_MINE)
    host.expect("#notice").to_have_text("bea hit a mine.")
    host.expect("#lives").to_have_attribute("aria-label", "Lives left: 2.")
    assert host.accessibility_faults() == []

    host.page.click("#new-game")
    host.page.click("#confirm-restart [value=yes]")
    other.expect_status("ready")
    assert other.game() != game
    host.look()
    host.page.click("#shares .remove")
    other.expect("#closed").to_contain_text("The host has removed you")
    assert other.accessibility_faults() == []


def test_a_replay_says_who_made_each_move(visit, ada, bea):
    _, game = playing_team(ada, bea, lives="1")
    act(game, bea, "reveal", UNKNOWN_MINE)
    tab = visit(f"/games/{game.public_id}/", bea)
    tab.expect("#board [data-by=B]").to_have_attribute("data-tile", "exploded")
    tab.expect("#shares [aria-current]").to_contain_text("bea")
    tab.page.click("#step-back")
    tab.expect("#shares [aria-current]").to_contain_text("ada")
    assert tab.page.get_attribute("#timeline", "aria-valuetext").endswith("ada")
    assert tab.accessibility_faults() == []
