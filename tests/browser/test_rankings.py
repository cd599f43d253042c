"""The leaderboard, the game page's top 3 and profiles, as a browser shows them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.tests.playing import lost_game, won_game
from leaderboard.tests.reading import crowd, scored
from tests.browser.tab import PHONE
from tests.cast import PASSWORD, make_player


def test_a_win_reaches_a_viewer_and_moves_the_rest_of_the_list_down(visit, ada):
    crowd(4)
    viewer = visit("/leaderboard/?level=easy&period=today")
    player = visit("/play/?level=easy", player=ada)
    player.start()
    player.win()
    player.expect(".result").to_contain_text("New best!")
    time_ms = ada.scores.get().time_ms
    player.expect("#best").to_have_text(f"{time_ms / 1000:.3f} s")
    order = sorted(
        {"ada": time_ms, "p1": 11e3, "p2": 12e3, "p3": 13e3, "p4": 14e3}.items(),
        key=lambda row: row[1],
    )
    names = [name for name, _ in order]
    player.expect("ol#top3 .name").to_have_text(names[:3])
    viewer.expect(".ranking .name").to_have_text(names)


def test_the_landing_page_follows_a_leader_who_deletes_their_account(visit, ada):
    scored(ada, 5000, mode="no-guess")
    viewer = visit("/")
    viewer.page.get_by_label("No-guess").check()
    viewer.expect(".all-top3 a.name:visible").to_have_text(["ada"])
    leaver = visit("/account/delete/", player=ada)
    leaver.page.fill("[name=password]", PASSWORD)
    leaver.page.get_by_role("button", name="Delete my account").click()
    leaver.expect(".messages").to_contain_text("deleted")
    viewer.expect(".all-top3 a.name").to_have_count(0)


def test_a_player_finds_their_rank_from_their_profile(visit, ada):
    crowd(26)
    won_game(ada, 60_000)
    tab = visit("/players/ada/", player=ada)
    tab.page.get_by_role("link", name="#27").click()
    tab.expect(".pager").to_contain_text("Page 2")
    tab.expect("#below-top3 > ol > .own .name").to_have_text("ada")


def test_go_to_it_lands_on_the_row_and_so_does_a_search(visit, ada):
    crowd(48)
    scored(ada, 99_000)
    tab = visit("/leaderboard/", player=ada)
    tab.page.get_by_role("link", name="Go to it").click()
    tab.expect("#chosen .name").to_have_text("ada")
    tab.expect("#chosen").to_be_in_viewport(ratio=1)
    tab.page.get_by_label("Find a player").fill(" P25")
    tab.expect("#found .place").to_have_text(["25"])
    tab.page.locator("#found").get_by_role("link", name="Go to it").click()
    tab.expect("#chosen .name").to_have_text("p25")
    tab.expect("#chosen").to_be_in_viewport(ratio=1)


def test_a_typed_search_goes_along_to_another_tab_until_it_is_cleared(visit):
    scored(make_player("Søren"), 90_000, level="hard")
    tab = visit("/leaderboard/")
    tab.page.get_by_label("Find a player").fill("soren")
    tab.page.get_by_role("link", name="Hard", exact=True).click()
    tab.expect("#found .place").to_have_text("1")
    tab.expect("#player-name").to_have_value("soren")
    tab.page.get_by_label("Find a player").fill("")
    tab.page.get_by_role("link", name="Medium", exact=True).click()
    tab.expect("#ranking-title").to_contain_text("Medium")
    tab.expect("#player-name").to_have_value("")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_a_phone(visit, scheme):
    crowd(4)
    player = make_player("W" * 20)
    scored(player, 1_234_567, timezone.now() - timedelta(days=40))
    won_game(player, 1_200_000)
    won_game(player, 200, mode="no-guess")
    lost_game(player)
    tab = visit("/leaderboard/", player=player, color_scheme=scheme, **PHONE)
    for path in ("/leaderboard/", f"/players/{player.username}/", "/account/delete/"):
        tab.go(path)
        assert tab.accessibility_faults() == []
        assert not tab.scrolls_sideways(), path
