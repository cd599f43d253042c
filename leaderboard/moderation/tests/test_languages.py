from django.utils import translation

from leaderboard.moderation import decisions
from leaderboard.moderation.admin.log import DELETED
from leaderboard.moderation.models import Action, Decision
from leaderboard.tests.reading import scored
from tests.cast import make_player


def test_the_mail_about_a_new_name_is_in_the_players_language_not_the_moderators(
    moderator, mailoutbox, django_capture_on_commit_callbacks
):
    player = make_player("ada", sign_in_language="de")
    with translation.override("es"), django_capture_on_commit_callbacks(execute=True):
        decisions.follow_rename(moderator, player, "rude", "The name is offensive.")
    with translation.override("de"):
        subject = translation.gettext("Your name on Sweeper has changed")
    assert subject != "Your name on Sweeper has changed"
    assert [mail.subject for mail in mailoutbox] == [subject]


def test_the_log_is_kept_in_one_language(moderator, ada):
    with translation.override("de"):
        decisions.log(moderator, Action.DELETE, scored(ada, 12_345), DELETED)
    stored = Decision.objects.values_list("detail", "reason").get()
    assert stored == ("Easy, 12.345 s", "Deleted in the admin")
