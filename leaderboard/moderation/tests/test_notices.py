from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone, translation

from accounts import changes, deletion
from accounts.two_step.tests.phone import code, give_two_step
from games.tests.playing import won_game
from leaderboard.moderation import decisions, export
from leaderboard.moderation.models import Action, Ban, Decision, Notice
from leaderboard.moderation.tests.cast import (
    LOG,
    PLAYERS,
    SCORES,
    case_of,
    client_of,
    decide,
    fresh,
    logged,
    press,
)
from tests.cast import PASSWORD, make_pupil

CLOSE = "/account/notices/"


def notices_of(player):
    page = client_of(player).get("/leaderboard/").text
    return page.partition('<form id="notices"')[2].partition("</form>")[0]


def sign_in(client, name="ada", password=PASSWORD):
    return client.post("/", {"login": name, "password": password}, follow=True).text


def test_a_player_reads_the_reason_and_only_moderators_the_note(mod_client, ada, bea, counted):
    counted.reports.create(reporter=bea, reason="Too fast")
    case = mod_client.get(case_of(counted))
    assert "The player may read it" in case.text
    press(mod_client, case, "hide", reason="<b>Scripted", note="Same laptop as Bo")

    told = notices_of(ada)
    assert "taken your score out of the rankings: Easy, 20.000 s" in told
    assert "&lt;b&gt;Scripted" in told
    exported = str([list(rows) for rows in export.notices(ada, timezone.now())])
    assert "Scripted" in exported
    assert not any(word in told + exported for word in ("laptop", "bea", "Too fast"))
    assert "The score has left the rankings" in notices_of(bea)
    assert "Scripted" not in notices_of(bea)
    assert all("Same laptop" in mod_client.get(page).text for page in (LOG, case_of(counted)))


def test_an_approval_is_told_only_if_the_score_was_held(moderator, ada, bea, held, counted):
    counted.reports.create(reporter=bea, reason="Too fast")
    decisions.approve(moderator, counted, "Bea is wrong")
    assert not notices_of(ada)
    assert "the score stands" in notices_of(bea)
    decisions.approve(moderator, held, "A hand")
    assert "approved your score: Easy, 0.200 s. <q>A hand</q>" in notices_of(ada)


@pytest.mark.parametrize(
    ("action", "outcome"),
    [("dismiss", "name stays: ada"), ("rename", "shown: ada"), ("ban", "shown: ada")],
)
def test_whoever_reported_a_name_is_told_once(mod_client, ada, bea, action, outcome):
    ada.name_reports.create(name="ada", reporter=bea, reason="Rude")
    ada.name_reports.create(name="ada", reporter=None, reason="Rude")
    case = mod_client.get(case_of(ada))
    for _ in range(2):
        press(mod_client, case, action, name="Player9")
    assert outcome in notices_of(bea)
    assert Notice.objects.get().reason == ""


def test_a_bulk_decision_is_one_line(mod_client, ada):
    wins = [won_game(ada, 20_000 + seed, seed=seed).score for seed in range(1, 6)]
    decide(mod_client, SCORES, "hide", *wins)
    assert notices_of(ada).count("<q>") == 1
    assert "and 2 more" in notices_of(ada)


def test_a_usual_reason_is_in_its_readers_language(moderator, ada, counted):
    english = "The replay shows a program playing."
    with translation.override("de"):
        german = translation.gettext(english)
        decisions.hide(moderator, counted, f"{german} Zug 3")
    assert german != english
    assert f"Easy, 20.000 s. <q>{english} Zug 3</q>" in notices_of(ada)


def test_closing_spares_later_notices_and_other_players(moderator, ada, bea, ada_client, counted):
    decisions.hide(moderator, counted, "First")
    shown = Notice.objects.get().pk
    decisions.restore(moderator, counted, "Second")
    client_of(bea).post(CLOSE, {"last": shown + 9})
    for last in ("", "x", "-" + "9" * 30, shown, shown):
        assert ada_client.post(CLOSE, {"last": last, "back": "/play/"}).url == "/play/"
    assert Notice.objects.get().reason == "Second"


def test_a_banned_player_reads_why_how_long_and_whom_to_ask(mod_client, ada, client, settings):
    settings.SWEEPER_CONTACT = "mods@example.org"
    decide(mod_client, PLAYERS, "ban", ada, reason="Scripts", note="Tip from Bo", days=7)
    assert "Scripts" not in sign_in(client, password="wrong")
    assert "Scripts" not in client.get("/accounts/inactive/").text
    page = sign_in(client)
    assert "<q>Scripts</q>" in page
    assert f'ends on <time datetime="{Ban.objects.get().ends_at:%Y-%m-%d}' in page
    assert "mailto:mods@example.org" in page
    assert "Tip from Bo" not in page


def test_with_two_step_sign_in_the_password_alone_shows_no_reason(moderator, ada, client):
    def give(typed):
        return client.post("/accounts/two-step/", {"code": typed}, follow=True).text

    give_two_step(ada)
    decisions.ban(moderator, ada, "Scripts")
    assert "Scripts" not in sign_in(client)
    assert "Scripts" not in give("1")
    assert "Scripts" not in client.get("/accounts/inactive/").text
    assert "<q>Scripts</q>" in give(code())
    assert "_auth_user_id" not in client.session
    give(code(seconds_ahead=30))
    assert "_auth_user_id" not in client.session


def test_a_banned_player_is_not_asked_to_confirm_an_address(
    moderator, ada, client, settings, mailoutbox
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    decisions.ban(moderator, ada, "Scripts")
    assert "<q>Scripts</q>" in sign_in(client)
    assert not mailoutbox


def test_the_next_person_at_the_computer_reads_no_reason(moderator, ada, client, monkeypatch):
    decisions.ban(moderator, ada, "Scripts")
    assert "Scripts" in sign_in(client)
    later = timezone.now() + timedelta(minutes=6)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Scripts" not in client.get("/accounts/inactive/").text


def test_a_reason_that_was_written_for_the_log_alone_stays_there(moderator, ada, client):
    changes.ban(ada)
    decisions.log(moderator, Action.BAN, ada, "Tip from Bo")
    page = sign_in(client)
    assert "until a moderator lifts it" in page
    assert "Tip from Bo" not in page


def test_a_ban_ends_on_time_and_a_pupil_stays_one(moderator, root):
    pupil = make_pupil("pia", root)
    decisions.ban(moderator, pupil, "Rude", days=1)
    assert "ask your teacher" in sign_in(Client(), "pia")
    ends_at = Ban.objects.get().ends_at
    assert timedelta(hours=23) < ends_at - timezone.now() <= timedelta(days=1)
    decisions.end_ban(pupil.pk, ends_at - timedelta(seconds=1))
    assert fresh(pupil).status == "banned"
    decisions.end_ban(pupil.pk, ends_at)
    assert fresh(pupil).status == "pupil"
    assert logged()[1:] == [("(site)", "unban", "The ban has run out.")]
    assert not Ban.objects.exists()


def test_an_old_end_lifts_no_later_ban_and_revives_nobody(moderator, ada, bea):
    for player in (ada, bea):
        decisions.ban(moderator, player, "Rude", days=1)
    decisions.unban(moderator, ada, "To change the length")
    decisions.ban(moderator, ada, "Very rude")
    deletion.mark_deleted(bea)
    for player in (ada, bea):
        decisions.end_ban(player.pk, timezone.now() + timedelta(days=2))
    assert list(Ban.objects.values_list("player__status", "ends_at")) == [("banned", None)]
    assert not Decision.objects.filter(moderator="(site)").exists()
