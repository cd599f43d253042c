from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from contests.daily.models import day_of, end_of
from contests.tests.playing import daily_game, win
from tests.browser.tab import PHONE
from tests.stack.stepped_clock import SteppedSite


@pytest.fixture
def shifted(db):
    with SteppedSite(settings.DATA_DIR) as site:
        yield site


def start(tab):
    tab.page.click("#new-game")
    tab.expect_status("playing")
    return tab.game()


def test_two_players_share_a_board_across_midnight(visit, shifted, ada, bea):
    day = day_of(timezone.now()) + timedelta(days=1)
    shifted.set_clock(end_of(day) - timedelta(minutes=5))
    late, early = visit("/daily/", ada, shifted), visit("/daily/", bea, shifted)
    board = start(late).mines
    assert start(early).mines == board
    assert late.tiles() == early.tiles()
    early.lose()
    early.expect("#share-text").to_contain_text("Hit a mine")

    shifted.set_clock(end_of(day) + timedelta(minutes=1))
    late.page.reload()
    assert late.game().mines == board
    tomorrow = early.second_tab("/daily/")
    assert start(tomorrow).mines != board
    tomorrow.page.close()
    assert "*" not in early.tiles()

    late.win()
    late.expect("#share-text").to_contain_text(f"Sweeper daily {day}")
    late.expect("#own-rank").to_have_text("Rank 1")
    late.expect("#streak").to_have_text("1")
    # That was the day's last attempt, so the page that stayed open gets the mines and the replays.
    early.expect("#board [data-tile=mine]").to_have_count(39)
    early.expect("#day-ranking a.time").to_have_attribute("href", f"/games/{late.game()}/")
    early.expect("#own-replay").to_be_visible()
    late.page.click("#to-today")
    late.expect("#new-game").to_be_visible()
    late.expect("#day-ranking").to_have_count(0)


def test_a_page_that_waits_for_the_start_turns_to_the_new_day(visit, shifted, ada):
    day = day_of(timezone.now()) + timedelta(days=1)
    shifted.set_clock(end_of(day) - timedelta(minutes=1))
    tab = visit("/daily/", ada, shifted)
    tab.expect("h1 time").to_have_attribute("datetime", str(day))
    shifted.set_clock(end_of(day))
    tab.page.clock.set_fixed_time(timezone.now() + timedelta(minutes=1))
    tab.expect("h1 time").to_have_attribute("datetime", str(day + timedelta(days=1)))


def test_nothing_restarts_an_attempt(visit, ada):
    tab = visit("/daily/", ada)
    game = start(tab)
    tab.page.focus("#board")
    tab.page.keyboard.press("n")
    tab.page.keyboard.press("F2")
    tab.page.click("#face")
    tab.lose()
    assert list(ada.games.all()) == [game]


def test_the_second_half_of_a_double_click_on_start_opens_nothing(visit, ada):
    tab = visit("/daily/", ada)
    game = start(tab)
    mine = game.mines.index("*")
    tab.point_at(mine)
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    # On the board itself, quick clicks all count.
    tab.page.mouse.dblclick(*tab.centre(mine), button="right")
    tab.settle()
    actions = game.moves.filter(number__gt=1).values_list("action", flat=True)
    assert list(actions) == ["flag", "flag"]


@pytest.mark.parametrize("is_plain_http", [False, True])
def test_a_result_can_be_copied(visit, ada, is_plain_http):
    # Each case has a time of its own, because the browser keeps its clipboard between them.
    win(daily_game(ada), 60_000 + is_plain_http)
    tab = visit("/healthz", ada)
    if is_plain_http:
        tab.page.add_init_script("delete Navigator.prototype.clipboard")
    tab.go("/daily/")
    text = tab.page.input_value("#share-text")
    tab.page.click("#copy-share-text")
    tab.expect("#own-result [role=status]").to_have_text("Copied.")
    tab.go("/races/").page.press("#race-code", "ControlOrMeta+v")
    tab.expect("#race-code").to_have_value(" ".join(text.splitlines()))


@pytest.mark.parametrize("look", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_the_daily_pages_are_accessible_and_fit(visit, ada, bea, look):
    game = win(daily_game(bea))
    tab = visit("/daily/", ada, **look)
    for go_on in (lambda: start(tab), tab.lose, lambda: tab.go(f"/daily/{game.attempt.board}/")):
        assert (tab.accessibility_faults(), tab.scrolls_sideways()) == ([], False)
        go_on()
    assert (tab.accessibility_faults(), tab.scrolls_sideways()) == ([], False)
