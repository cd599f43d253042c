import re

import pytest

from games.tests.playing import won_game
from leaderboard.moderation.tests.cast import PLAYERS, QUEUE, make_moderator
from tests.browser.tab import PHONE
from tests.cast import make_player

EASY = "/leaderboard/?level=easy"


@pytest.fixture
def moderator(db):
    return make_moderator()


def give_reason(tab, reason):
    tab.page.fill("[name=reason]", reason)
    tab.page.keyboard.press("Enter")
    tab.expect(".messagelist .success").to_be_visible()


def test_a_viewer_sees_the_next_player_step_in_when_a_reported_leader_is_hidden(
    visit, moderator, ada, bea
):
    for number, player in enumerate([ada, bea, make_player("cleo"), make_player("dev")]):
        won_game(player, 10_000 + 1000 * number)
    viewer = visit(EASY, player=bea)
    viewer.page.get_by_label("Report this score by ada").click()
    viewer.page.fill("[name=reason]", "Never hesitates")
    viewer.page.get_by_role("button", name="Send report").click()
    viewer.page.get_by_role("link", name="Back to the leaderboard").click()
    viewer.expect("#top3 a.name").to_have_text(["ada", "bea", "cleo"])

    desk = visit(EASY, player=moderator)
    desk.page.get_by_role("link", name="Moderation 1").click()
    desk.expect("#result_list").to_contain_text("Never hesitates")
    desk.page.get_by_role("link", name="Hide", exact=True).click()
    give_reason(desk, "A program")

    viewer.expect("#top3 a.name").to_have_text(["bea", "cleo", "dev"])


def test_held_wins_enter_the_top_3_when_approved_in_bulk(visit, moderator, ada, bea):
    won_game(ada, 200)
    won_game(bea, 100)
    viewer = visit(EASY)
    viewer.expect("#top3 a.name").to_have_count(0)

    desk = visit(EASY, player=moderator)
    desk.page.get_by_role("link", name="Moderation 2").click()
    desk.page.check("#action-toggle")
    desk.page.select_option("[name=action]", "approve")
    desk.page.click("[name=index]")
    give_reason(desk, "Watched them play")

    viewer.expect("#top3 a.name").to_have_text(["bea", "ada"])


def test_the_queues_buttons_are_in_sight_on_a_phone(visit, moderator, ada):
    won_game(make_player("W" * 20), 200).score.reports.create(reporter=ada, reason="x" * 500)
    desk = visit(QUEUE, player=moderator, **PHONE)
    box = desk.page.get_by_role("link", name="Hide", exact=True).bounding_box()
    assert box["x"] + box["width"] <= PHONE["viewport"]["width"]
    assert not desk.scrolls_sideways()


def test_a_banned_players_open_game_stops(visit, moderator, ada):
    player = visit("/play/", player=ada)
    game = player.start()
    hidden_tile = player.centre(player.tiles().index("."))

    desk = visit(f"{PLAYERS}?q=ada", player=moderator)
    desk.page.get_by_role("link", name="Ban", exact=True).click()
    give_reason(desk, "Plays with a program")

    player.page.mouse.click(*hidden_tile)
    player.page.wait_for_url(re.compile(r"/\?next="))
    game.refresh_from_db()
    assert game.move_count == 1
