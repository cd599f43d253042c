import pytest

from leaderboard.models import Report
from leaderboard.moderation import decisions, queue_size
from leaderboard.moderation.tests.cast import client_of, fresh


def report(client, score, reason="Too quick"):
    return client.post(f"/games/{score.game.public_id}/report/", {"reason": reason}, follow=True)


def test_a_report_joins_the_queue_and_hides_nothing(bea, counted):
    page = report(client_of(bea), counted, " <b>Too</b>\r\n quick ")
    assert "Thank you" in page.text
    assert "&lt;b&gt;Too&lt;/b&gt; quick" in page.text
    assert (queue_size(), fresh(counted).standing) == (1, "counted")


def test_a_player_reports_a_score_once_even_after_it_is_approved(bea, moderator, counted):
    report(client := client_of(bea), counted, "First")
    decisions.approve(moderator, counted, "Human")
    assert "the score stands" in report(client, counted, "Second").text
    assert (Report.objects.get().reason, queue_size()) == ("First", 0)


def test_neither_a_visitor_nor_the_owner_reports(client, ada, counted):
    assert 'id="sign-in"' in report(client, counted).text
    assert "your own" in report(client_of(ada), counted).text
    assert not Report.objects.exists()


@pytest.mark.parametrize(
    ("reason", "cause"), [(" ", "required"), ("a\0b", "Null"), ("x" * 501, "at most 500")]
)
def test_a_bad_reason_is_named(bea, counted, reason, cause):
    assert cause in report(client_of(bea), counted, reason).text
    assert not Report.objects.exists()


def test_a_hidden_or_unknown_score_is_not_found(bea, moderator, counted):
    decisions.hide(moderator, counted, "Bot")
    assert report(client_of(bea), counted).status_code == 404
    assert client_of(bea).get("/games/nothing/report/").status_code == 404


def test_one_player_cannot_flood_the_queue(bea, counted):
    client = client_of(bea)
    assert [report(client, counted).status_code for _ in range(31)] == [200] * 30 + [429]
