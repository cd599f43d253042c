import pytest

from leaderboard.moderation import decisions
from leaderboard.moderation.models import Report
from leaderboard.moderation.queue import queue_size
from leaderboard.moderation.tests.cast import case_of, client_of, fresh, press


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


@pytest.mark.parametrize("upheld", ["hide", "ban"])
def test_a_reporter_reads_that_the_score_is_gone(bea, moderator, counted, upheld):
    report(client := client_of(bea), counted)
    getattr(decisions, upheld)(moderator, counted if upheld == "hide" else counted.player, "Bot")
    page = client.get(f"/games/{counted.game.public_id}/report/")
    assert page.status_code == 200
    assert "taken this score out" in page.text


@pytest.mark.parametrize(
    ("action", "answer"),
    [("dismiss", "name stays"), ("rename", "off the site"), ("ban", "off the site")],
)
def test_a_name_is_reported_once_and_the_reporter_reads_the_outcome(
    mod_client, ada, bea, action, answer
):
    client = client_of(bea)
    assert 'href="/report-name/ada/"' in client.get("/players/ada/").text
    for reason in ["Rude", "Again"]:
        page = client.post("/report-name/ADA/", {"reason": reason}, follow=True)
        assert "will look at your report" in page.text
    assert (ada.name_reports.get().reason, queue_size()) == ("Rude", 1)
    press(mod_client, mod_client.get(case_of(ada)), action, name="Calm")
    page = client.get("/report-name/ada/")
    assert (page.status_code, queue_size()) == (200, 0)
    assert answer in page.text


def test_ones_own_name_and_an_unknown_one_cannot_be_reported(ada_client):
    assert "your own" in ada_client.post("/report-name/ada/", {"reason": "Rude"}).text
    for name in ["nobody", "%00"]:
        assert ada_client.post(f"/report-name/{name}/", {"reason": "Rude"}).status_code == 404
    assert queue_size() == 0
