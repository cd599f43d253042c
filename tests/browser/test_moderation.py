import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from games.models import Game
from games.tests.playing import won_game
from leaderboard.moderation import decisions
from leaderboard.moderation.tests.cast import (
    LOG,
    PLAYERS,
    QUEUE,
    SCORES,
    case_of,
    logged,
    make_moderator,
)
from tests.browser.tab import PHONE
from tests.cast import make_player

EASY = "/leaderboard/?level=easy"
NAMES = ["ann", "bob", "cal", "dee", "eve", "fay", "gus", "hal"]
SCHEME = "getComputedStyle(document.documentElement).colorScheme"
LIST_SCROLLS = "[...document.querySelectorAll('.results')].some(e => e.scrollWidth > e.clientWidth)"


@pytest.fixture
def moderator(db):
    return make_moderator()


def give_reason(tab, reason):
    tab.page.fill("[name=reason]:visible", reason)
    tab.page.keyboard.press("Enter")
    tab.expect(":is(.messagelist, .messages) .success").to_be_visible()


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
    desk.expect("#queue").to_contain_text("Never hesitates")
    desk.page.get_by_role("link", name="Easy, 10.000 s").click()
    desk.page.get_by_role("radio", name="Hide").check()
    give_reason(desk, "A program")

    viewer.expect("#top3 a.name").to_have_text(["bea", "cleo", "dev"])


def test_held_wins_enter_the_top_3_when_approved_in_bulk(visit, moderator, ada, bea):
    won_game(ada, 200)
    won_game(bea, 100)
    viewer = visit(EASY)
    viewer.expect("#top3 a.name").to_have_count(0)

    desk = visit(EASY, player=moderator)
    desk.page.get_by_role("link", name="Moderation 2").click()
    for box in desk.page.get_by_role("checkbox").all():
        box.check()
    desk.page.get_by_role("button", name="Approve the ticked scores").click()
    give_reason(desk, "Watched them play")

    viewer.expect("#top3 a.name").to_have_text(["bea", "ada"])


def test_a_moderator_clears_ten_mixed_cases_without_leaving_the_case_page(visit, moderator, bea):
    ann, bob, cal, dee, eve, fay, gus, hal = map(make_player, NAMES)
    for player, level, ms in [(ann, "easy", 200), (bob, "hard", 900), (ann, "easy", 210)]:
        won_game(player, ms, level)
    for player, level in [(cal, "easy"), (dee, "medium")]:
        won_game(player, 90_000, level).score.reports.create(reporter=bea, reason="Too even")
    secret = won_game(eve, 220)
    Game.objects.filter(pk=secret.pk).update(secret_until=timezone.now() + timedelta(hours=1))
    won_game(bob, 230)
    for player in [cal, fay, gus, hal]:
        player.name_reports.create(name=player.username, reporter=bea, reason="Rude")

    desk = visit(QUEUE, player=moderator)
    desk.page.click("#start")
    desk.page.click("#to-start")
    desk.page.click("#step-on")
    desk.expect("#move").to_have_text("1")
    cases = [
        ("ann · Easy, 0.200 s", "Approve", "The replay looks human."),
        ("ann · Easy, 0.210 s", "Hide", None),
        ("bob · Hard", "Ban", "Plays with a program."),
        ("cal · The name", "Dismiss", "The name is harmless."),
        ("cal · Easy", "Approve", None),
        ("dee · Medium", "Hide", "The player knew where the mines were."),
        ("eve · Easy", "Hide", None),
        ("fay · The name", "Rename", "The name is offensive."),
        ("gus · The name", "Ban", None),
        ("hal · The name", "Dismiss", None),
    ]
    for title, action, preset in cases:
        desk.expect(".case h1").to_contain_text(title)
        desk.expect("#board").to_have_count(0 if re.search("eve|name", title) else 1)
        desk.page.get_by_role("radio", name=action).check()
        if preset:
            desk.page.get_by_role("button", name=preset).dblclick()
        else:
            give_reason(desk, "Typed")

    desk.expect("main").to_contain_text("The queue is empty")
    assert logged() == [("mod", action.lower(), preset or "Typed") for _, action, preset in cases]
    renamed = visit("/leaderboard/", player=fay)
    renamed.expect("#renamed").to_contain_text(f"from fay to Player{fay.pk}")
    renamed.page.get_by_role("button", name="Got it").click()
    renamed.expect("#renamed").to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_moderators_pages_fit_and_are_accessible(visit, ada, theme):
    root = make_player("R" * 20, is_staff=True, is_superuser=True, theme=theme)
    wide = make_player("W" * 20, email="w" * 60 + "@example.org")
    score = won_game(wide, 200).score
    score.reports.create(reporter=ada, reason="x" * 500)
    wide.name_reports.create(name=wide.username, reporter=ada, reason="Shouts")
    decisions.hide(root, won_game(wide).score, "y" * 500)
    cases = [QUEUE, case_of(score), case_of(wide)]
    lists = ["/admin/", PLAYERS, SCORES, LOG, "/admin/games/game/"]
    forms = [f"{PLAYERS}{wide.pk}/{view}/" for view in ["change", "delete"]]
    forms += [f"{PLAYERS}decide/rename/?ids={wide.pk}", f"{PLAYERS}{wide.pk}/password/"]
    forms.append(f"/admin/auth/group/{Group.objects.get().pk}/change/")

    desk = visit(QUEUE, player=root, viewport={"width": 1280, "height": 720})
    faults = []
    for path in [*cases, *lists, *forms]:
        desk.go(path)
        if path in cases[1:]:
            desk.page.get_by_role("radio").nth(1).check()
        assert desk.page.evaluate(SCHEME) == theme, path
        if desk.scrolls_sideways() or desk.page.evaluate(LIST_SCROLLS):
            faults.append((path, "too wide"))
        faults += [(path, fault) for fault in desk.accessibility_faults()]
    assert faults == []
    phone = visit(QUEUE, player=root, **PHONE)
    for path in cases:
        assert not phone.go(path).scrolls_sideways(), path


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
