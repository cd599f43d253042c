import pytest
from django.utils import translation

from leaderboard.moderation import decisions
from leaderboard.moderation.models import Decision
from leaderboard.moderation.tests.cast import PLAYERS, decide
from leaderboard.tests.reading import scored
from tests.cast import make_player


@pytest.mark.django_db(transaction=True)
def test_the_mail_about_a_new_name_is_in_the_players_language_not_the_moderators(
    mod_client, mailoutbox
):
    german, unknown = make_player("ada", sign_in_language="de"), make_player("bea")
    mod_client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    for player in (german, unknown):
        decide(mod_client, PLAYERS, "rename", player, name=f"Player{player.pk}")
    assert [mail.subject for mail in mailoutbox] == [
        "[Sweeper] Dein Name bei Sweeper wurde geändert",
        "[Sweeper] Your name on Sweeper has changed",
    ]
    assert "deinen Namen von ada in Player" in mailoutbox[0].body


def test_the_log_is_kept_in_one_language(moderator, ada):
    with translation.override("de"):
        decisions.delete_score(moderator, scored(ada, 12_345))
    stored = Decision.objects.values_list("detail", "reason").get()
    assert stored == ("Easy, 12.345 s", "Deleted in the admin")
