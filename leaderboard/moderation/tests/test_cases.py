from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.deletion import mark_deleted
from accounts.tests.forms import sign_up
from games.models import Game
from games.tests.playing import lost_game, won_game
from leaderboard.moderation import decisions
from leaderboard.moderation.queue import queue_size
from leaderboard.moderation.tests.cast import (
    QUEUE,
    SCORES,
    case_of,
    client_of,
    fresh,
    logged,
    press,
)
from leaderboard.tests.reading import text_of
from tests.cast import PASSWORD, claim_guest, make_guest, make_player, sign_in


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def report_name(player, reporter):
    return player.name_reports.create(name=player.username, reporter=reporter, reason="Rude")


def shown(page):
    return page.context.get("score") or page.context["player"]


def offered(page):
    return [offer.action for offer in page.context["offers"]]


def test_a_case_shows_the_replay_the_causes_and_the_record(mod_client, moderator, bea):
    ada = make_player("ada", date_joined=days_ago(15))
    for days, ms in [(9, 50_000), (8, 60_000), (7, 40_000)]:
        won_game(ada, ms, at=days_ago(days))
    decisions.hide(moderator, won_game(ada, 30_000, at=days_ago(6)).score, "<i>Bot</i>")
    score = won_game(ada, 200, at=days_ago(5)).score
    won_game(ada, 10_000), lost_game(ada), lost_game(ada)
    score.reports.create(reporter=bea, reason="<b>Odd</b>")

    page = mod_client.get(case_of(score))
    assert [best.time_ms for best in page.context["earlier_bests"]] == [40_000, 50_000]
    assert offered(page) == ["approve", "hide", "ban"]
    for words in ["Far faster", "2 weeks", "Solo games 7 Win rate 71.4% Hidden scores 1"]:
        assert words in text_of(page).replace("\xa0", " ")
    for markup in ['id="board"', "&lt;b&gt;Odd", "&lt;i&gt;Bot"]:
        assert markup in page.text


def test_a_secret_game_has_a_case_without_its_board(root_client, held):
    Game.objects.update(secret_until=days_ago(-1))
    page = root_client.get(case_of(held))
    assert "secret until its contest ends" in page.text
    for giveaway in ["data-tile", "3BV", "/moves/", "/guesses/"]:
        assert giveaway not in page.text


def test_a_replay_leads_only_a_moderator_to_the_case(mod_client, ada_client, counted):
    result = f"/games/{counted.game.public_id}/result/"
    assert case_of(counted) in mod_client.get(result).text
    assert case_of(counted) not in ada_client.get(result).text


def test_a_case_from_outside_the_queue_stays_and_offers_the_way_back(mod_client, counted, held):
    page = mod_client.get(case_of(counted))
    assert offered(page) == ["hide", "ban"]
    page = press(mod_client, press(mod_client, page, "hide"), "ban")
    assert (shown(page), offered(page)) == (counted, ["restore", "unban"])


@pytest.fixture
def mixed(ada, bea, moderator):
    """In the queue's order. ada's second score is newer than bea's cases."""
    first = won_game(ada, 200, at=days_ago(9)).score
    reported = won_game(bea, 90_000, "medium", at=days_ago(8)).score
    reported.reports.create(reporter=ada, reason="Odd")
    won_game(moderator, 200, at=days_ago(7))
    last = won_game(make_player("cleo"), 200, at=days_ago(3)).score
    second = won_game(ada, 900, "medium", at=days_ago(1)).score
    report_name(bea, ada), report_name(bea, moderator)
    return [first, second, bea, reported, last]


def test_deciding_and_skipping_go_a_player_at_a_time_and_pass_over_staff(mod_client, mixed):
    assert queue_size() == 6
    page = mod_client.get(mod_client.get(QUEUE).context["first_address"])
    walked = [shown(page)]
    for action in ["hide", None, "dismiss", "approve", "ban"]:
        skip = page.context["next_address"]
        page = press(mod_client, page, action) if action else mod_client.get(skip)
        walked.append(shown(page))
    assert walked == [*mixed, mixed[1]]
    assert press(mod_client, page, "hide").redirect_chain == [(QUEUE, 302)]


@pytest.mark.parametrize(
    ("query", "cases"),
    [
        ("level=Medium", [3, 1]),
        ("reason=time", [0, 1, 4]),
        ("reason=time&level=easy", [0, 4]),
        ("reason=reported", [3]),
        ("reason=name", [2]),
        ("reason=%00&level=x&since=x&page=99", [0, 1, 2, 3, 4]),
    ],
)
def test_the_filters_hold_from_case_to_case(mod_client, mixed, query, cases):
    page = mod_client.get(mod_client.get(f"{QUEUE}?{query}").context["first_address"])
    for case in cases:
        assert shown(page) == mixed[case]
        page = press(mod_client, page, offered(page)[0])
    assert page.resolver_match.view_name == "moderation:queue"


def report_score(score, reporter):
    client_of(reporter).post(f"/games/{score.game.public_id}/report/", {"reason": "Too even"})


def test_the_longest_waiting_comes_first_whenever_its_game_was_played(mod_client, ada, bea):
    old, older = (won_game(ada, 20_000, at=days_ago(days)).score for days in (30, 60))
    held = won_game(bea, 200).score
    report_score(older, bea), report_score(old, bea)
    queue = mod_client.get(QUEUE)
    assert [group.scores for group in queue.context["page"].rows] == [[held], [older, old]]
    page = mod_client.get(queue.context["first_address"])
    for case in [held, older, old]:
        assert shown(page) == case
        page = press(mod_client, page, "approve")


def test_a_guests_win_waits_from_when_it_came_to_an_account(mod_client, client, ada):
    guest = make_guest()
    game = won_game(guest, 200, at=days_ago(20))
    held = won_game(ada, 200).score
    sign_up(sign_in(client, guest))
    claim_guest(client)
    groups = mod_client.get(QUEUE).context["page"].rows
    assert [group.scores[0].game for group in groups] == [held.game, game]


def test_a_case_stays_without_the_name_when_its_reporter_leaves(mod_client, ada, counted):
    for name in ["zelda", "zorro"]:
        reporter = client_of(player := make_player(name))
        report_score(counted, player)
        reporter.post("/report-name/ada/", {"reason": "Too rude"})
        reporter.post("/account/delete/", {"password": PASSWORD})
    assert queue_size() == 2
    for path, reason in [(QUEUE, "even"), (case_of(counted), "even"), (case_of(ada), "rude")]:
        page = mod_client.get(path).text
        assert page.count(f"Too {reason}") == 2
        assert "(deleted)" in page
        assert "zelda" not in page


def test_the_admin_leads_to_the_queue(mod_client):
    assert f'href="{QUEUE}"' in mod_client.get("/admin/").text


def test_the_queue_shows_the_first_of_a_players_many_scores(mod_client, ada, monkeypatch):
    monkeypatch.setattr("leaderboard.moderation.queue.SCORES_IN_A_GROUP", 2)
    scores = [won_game(ada, 200).score for _ in range(3)]
    [group] = mod_client.get(QUEUE).context["page"].rows
    assert (group.scores, group.more_scores) == (scores[:2], 1)


@pytest.mark.parametrize("action", ["approve", "hide", "ban", "dismiss", "rename"])
def test_a_double_click_decides_once_and_leads_to_the_same_case(mod_client, mixed, action):
    page = mod_client.get(case_of(mixed[2 if action in {"dismiss", "rename"} else 0]))
    first, second = (press(mod_client, page, action, name="Calm") for _ in range(2))
    assert first.redirect_chain == second.redirect_chain
    assert [message.level_tag for message in second.context["messages"]] == ["success"]
    assert logged() == [("mod", action, "Seen it")]


@pytest.mark.parametrize("late", ["approve", "hide", "ban"])
def test_the_slower_moderator_is_told_and_may_then_overrule(mod_client, root_client, held, late):
    page = mod_client.get(case_of(held))
    press(root_client, root_client.get(case_of(held)), "approve", reason="Human")
    page = press(mod_client, page, late, reason="My words")
    assert "root has decided: Approve, “Human”" in page.text
    assert logged() == [("root", "approve", "Human")]
    if late != "approve":
        assert 'value="My words"' in page.text
        press(mod_client, page, late)
        assert logged()[-1] == ("mod", late, "Seen it")


def test_a_stale_queue_hides_no_score_that_was_approved_since(mod_client, root, held, bea):
    other, seen = won_game(bea, 200).score, mod_client.get(QUEUE).context["seen"]
    decisions.approve(root, held, "Human")
    address = f"{SCORES}decide/hide/?ids={held.pk}&ids={other.pk}&seen={seen}"
    form = mod_client.get(address).context["form"]
    mod_client.post(address, {"reason": "Bots", "seen": form["seen"].value()})
    assert (fresh(held).standing, fresh(other).standing) == ("counted", "hidden")


def test_approving_closes_no_report_that_the_page_did_not_show(mod_client, held, bea):
    page = mod_client.get(case_of(held))
    held.reports.create(reporter=bea, reason="Saw the script")
    page = press(mod_client, page, "approve")
    assert "A new report" in page.text
    assert "Saw the script" in page.text
    assert logged() == []
    press(mod_client, page, "approve")
    assert queue_size() == 0


def test_a_reason_is_a_preset_or_typed_or_both(mod_client, held):
    page = press(mod_client, mod_client.get(case_of(held)), "hide", reason=" ")
    assert "Give a reason" in page.text
    press(mod_client, page, "hide", preset="A program.", reason="See move 3")
    assert logged() == [("mod", "hide", "A program. See move 3")]


def test_a_deleted_case_leads_to_the_queue(mod_client, ada, held):
    page = mod_client.get(case_of(held))
    mark_deleted(ada)
    assert "may have been deleted" in press(mod_client, page, "hide").text
    assert mod_client.get(f"/moderation/names/{10**30}/").status_code == 404


def test_a_case_takes_only_its_own_actions_from_those_with_the_right(mod_client, moderator, held):
    def send(action):
        return mod_client.post(case_of(held), {"action": action, "reason": "x"}).status_code

    group = moderator.groups.get()
    group.permissions.remove(group.permissions.get(codename="judge_players"))
    assert offered(mod_client.get(case_of(held))) == ["approve", "hide"]
    assert [send("ban"), send("reset-link"), send("")] == [403, 400, 400]
