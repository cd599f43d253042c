"""The end of a game, and going on from before a mistake."""

from contests.tests.playing import daily_game
from games.models import Game
from tests.browser.test_one_screen import (
    SIDEWAYS,
    SMALL,
    expect_in_view,
    hard_game,
    phone,
    turn_to,
)


def test_a_retry_survives_a_double_click_a_reload_and_back(visit, ada):
    lost = hard_game(ada)
    tab = visit("/play/", ada)
    tab.lose()
    tab.expect("#next .button").to_have_text(["Retry", "Replay"])
    tab.expect("#coach [data-cause]").to_be_visible()
    assert tab.accessibility_faults() == []
    tab.page.dblclick("#retry")
    tab.expect_status("playing")
    assert tab.tiles() == lost.tiles
    tab.click(0, "right")
    tab.settle()
    practice = Game.objects.private().get()
    tab.page.click("#picker label:has([value=medium])")
    tab.page.reload()
    assert (tab.game(), tab.tiles()) == (practice, "F" + lost.tiles[1:])
    tab.page.go_back()
    tab.expect_status("lost")
    tab.page.click("#retry")
    tab.expect("#board").to_have_attribute("data-game", practice.public_id)
    tab.lose()
    tab.page.click("#new-game")
    tab.expect_status("ready")
    fresh = tab.game()
    tab.page.reload()
    assert (tab.game(), fresh.ranked) == (fresh, True)


def test_a_phone_keeps_the_next_steps_in_view_and_in_place(visit, ada):
    hard_game(ada)
    daily_game(ada)
    tab = phone(visit, "/play/", ada)
    for path, buttons in {"/play/": ["#new-game", "#replay"], "/daily/": ["#play-on"]}.items():
        tab.go(path).lose()
        for screen in (SIDEWAYS, SMALL):
            turn_to(tab, screen)
            expect_in_view(tab, "#outcome", "#retry", *buttons, "#zoom", "#flag-mode")
    tab.page.tap("#retry")
    tab.expect("#practice-note").to_be_attached()
    tab.lose()
    assert not {"*", "W"} & set(tab.tiles())
