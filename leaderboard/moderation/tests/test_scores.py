import pytest

from games.tests.playing import won_game
from leaderboard.models import Score
from leaderboard.moderation.queue import queue_size
from leaderboard.moderation.tests.cast import LOG, QUEUE, SCORES, case_of, decide, fresh, logged


def test_the_queue_holds_each_held_or_reported_score_once_with_its_reasons(
    mod_client, moderator, bea, held, counted, django_assert_num_queries
):
    won_game(bea, 30_000)
    for score in [held, counted]:
        score.reports.create(reporter=bea, reason="<b>too quick</b>")
        score.reports.create(reporter=moderator, reason="odd")
    page = mod_client.get(QUEUE)
    assert [group.scores for group in page.context["page"].rows] == [[held, counted]]
    for expected in [
        held.get_hold_reason_display(),
        "&lt;b&gt;too quick&lt;/b&gt;",
        case_of(held),
    ]:
        assert expected in page.text
    with django_assert_num_queries(1):
        assert queue_size() == 2


def test_only_a_moderator_sees_the_queue_in_the_header(mod_client, ada_client, held):
    assert QUEUE in mod_client.get("/account/").text
    assert QUEUE not in ada_client.get("/account/").text


def test_a_banned_players_scores_wait_outside_the_queue(ada, held):
    ada.status = "banned"
    ada.save()
    assert queue_size() == 0


def test_approving_ranks_a_held_score(mod_client, held, pushes):
    assert "0.200" in pushes(lambda: decide(mod_client, SCORES, "approve", held))
    assert queue_size() == 0
    assert logged() == [("mod", "approve", "Seen it")]


def test_approving_a_reported_score_closes_its_reports(mod_client, bea, counted):
    counted.reports.create(reporter=bea, reason="odd")
    decide(mod_client, SCORES, "approve", counted)
    assert (fresh(counted).standing, queue_size()) == ("counted", 0)


def test_hiding_lets_the_next_best_step_in_and_can_be_undone(mod_client, ada, counted, pushes):
    won_game(ada, 31_000)
    assert "31.000" in pushes(lambda: decide(mod_client, SCORES, "hide", counted, reason="Bot"))
    assert "20.000" in pushes(lambda: decide(mod_client, SCORES, "restore", counted))
    assert logged() == [("mod", "hide", "Bot"), ("mod", "restore", "Seen it")]


def test_a_bulk_action_asks_why_and_names_what_it_left(mod_client, held, counted, bea):
    decide(mod_client, SCORES, "hide", hidden := won_game(bea, 30_000).score)
    selection = {"action": "hide", "_selected_action": [held.pk, counted.pk, hidden.pk]}
    asking = mod_client.post(SCORES, selection).url
    assert fresh(held).standing == "held"
    page = mod_client.post(asking, {"reason": "All bots"}, follow=True)
    assert "Left unchanged: bea, Easy, 30.000 s. It is hidden already." in page.text
    assert set(Score.objects.values_list("standing", flat=True)) == {"hidden"}
    assert logged()[1:] == [("mod", "hide", "All bots")] * 2


def test_too_large_a_selection_is_refused(mod_client, held, counted, monkeypatch):
    monkeypatch.setattr("leaderboard.moderation.admin.deciding.MOST_AT_ONCE", 1)
    selection = {"action": "hide", "_selected_action": [held.pk], "select_across": 1, "index": 0}
    assert "at most 1 at a time" in mod_client.post(SCORES, selection, follow=True).text


def test_a_selection_of_anything_but_ids_is_refused(mod_client):
    selection = {"action": "hide", "_selected_action": ["x"], "index": 0}
    assert mod_client.post(SCORES, selection).status_code == 400


@pytest.mark.parametrize("reason", ["", "  ", "a\0b", "x" * 501])
def test_nothing_is_decided_without_a_sound_reason(mod_client, held, reason):
    assert (
        "reason" in decide(mod_client, SCORES, "hide", held, reason=reason).context["form"].errors
    )
    assert (fresh(held).standing, logged()) == ("held", [])


def test_the_slower_of_two_moderators_does_not_overrule_the_first(mod_client, root_client, held):
    decide(root_client, SCORES, "hide", held)
    assert "It is hidden" in decide(mod_client, SCORES, "approve", held).text
    assert fresh(held).standing == "hidden"


@pytest.mark.parametrize(
    ("back", "end"), [(f"{SCORES}?q=ada", f"{SCORES}?q=ada"), ("//elsewhere.invalid/", SCORES)]
)
def test_a_decision_leads_back_to_the_list_as_it_was(mod_client, counted, back, end):
    assert decide(mod_client, SCORES, "hide", counted, back=back).redirect_chain == [(end, 302)]


def test_the_queue_says_which_scores_are_of_staff(mod_client, moderator, held):
    assert "Staff" not in mod_client.get(QUEUE).text
    won_game(moderator, 200)
    assert "Staff: waits for a superuser" in mod_client.get(QUEUE).text


def test_deleting_a_score_is_pushed_and_logged(root_client, counted, pushes):
    pushed = pushes(lambda: root_client.post(f"{SCORES}{counted.pk}/delete/", {"post": "yes"}))
    assert "ada" not in pushed
    assert "Easy, 20.000 s" in root_client.get(LOG).text


def test_scores_are_found_by_name_or_game(mod_client, counted, bea):
    won_game(bea)
    public_id = counted.game.public_id
    for term in [" AD ", public_id.upper(), f"https://example.org/games/{public_id}/"]:
        assert list(mod_client.get(SCORES, {"q": term}).context["cl"].result_list) == [counted]
