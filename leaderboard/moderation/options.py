"""The decisions as pages offer them: the right that each needs, its words, and its form."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from leaderboard.models import Score
from leaderboard.moderation import decisions
from leaderboard.moderation.forms import (
    OFFENSIVE_NAMES,
    BanForm,
    DecisionForm,
    RenameForm,
    ToldForm,
)
from leaderboard.moderation.models import Action
from leaderboard.moderation.rights import JUDGE_PLAYERS, JUDGE_SCORES


class Option(NamedTuple):
    # Takes the moderator, the subject and the form's fields. It may return a link to show.
    decide: Callable[..., str | None]
    right: str
    consequence: StrOrPromise
    usual_reasons: Sequence[StrOrPromise]
    form: type[DecisionForm] = DecisionForm
    in_bulk: bool = True


OPTIONS = {
    Action.APPROVE: Option(
        decisions.approve,
        JUDGE_SCORES,
        _("The score counts, and its reports are closed."),
        [_("The replay looks human."), _("The report shows nothing wrong.")],
        form=ToldForm,
    ),
    Action.HIDE: Option(
        decisions.hide,
        JUDGE_SCORES,
        _("The score leaves the rankings, and the player's next best steps in."),
        [_("The replay shows a program playing."), _("The player knew where the mines were.")],
        form=ToldForm,
    ),
    Action.RESTORE: Option(
        decisions.restore,
        JUDGE_SCORES,
        _("The score counts again."),
        [_("Hidden by mistake.")],
        form=ToldForm,
    ),
    Action.DISMISS: Option(
        decisions.dismiss,
        JUDGE_PLAYERS,
        _("The name stays, and its reports are closed."),
        [_("The name is harmless."), _("The report is not about the name.")],
    ),
    Action.RENAME: Option(
        decisions.rename,
        JUDGE_PLAYERS,
        _("The player stays signed in, and is told the new name but not the reason."),
        [
            _("The name is offensive."),
            _("The name passes for someone else's."),
            _("The player asked for it."),
        ],
        form=RenameForm,
        in_bulk=False,
    ),
    Action.BAN: Option(
        decisions.ban,
        JUDGE_PLAYERS,
        _("The player is signed out, and all their scores leave the rankings and the queue."),
        [_("Plays with a program."), OFFENSIVE_NAMES],
        form=BanForm,
    ),
    Action.UNBAN: Option(
        decisions.unban,
        JUDGE_PLAYERS,
        _("The player can sign in again, and their scores count again."),
        [_("Banned by mistake."), _("Gets a second chance.")],
    ),
    Action.RESET_LINK: Option(
        decisions.issue_reset_link,
        JUDGE_PLAYERS,
        _("Whoever has the link can take the account. Be sure that you know who is asking."),
        [_("The player asked in person.")],
        in_bulk=False,
    ),
}


def is_offered(moderator: Player, action: Action, subject: Player | Score) -> bool:
    return moderator.has_perm(OPTIONS[action].right) and not decisions.refusal(
        moderator, action, subject
    )


@transaction.atomic
def decide(
    moderator: Player,
    action: Action,
    subject: Player | Score,
    seen: int | None,
    **fields: Any,
) -> str | None:
    """Decide from a page that was made when `seen` was the log's last entry.

    The same decision sent twice succeeds twice and is made once. After any other that the page
    did not show, it is declined.
    """
    decisions.lock(decisions.player_of(subject))
    if seen is not None and (later := decisions.made_since(seen, subject)):
        last = later[0]
        is_same = (last.moderator, last.action) == (moderator.username, action)
        if action == Action.RENAME:
            is_same &= last.detail.endswith(f" {fields['name']}")
        if is_same:
            return None
        words = {"who": last.moderator, "action": last.get_action_display(), "reason": last.reason}
        raise decisions.Declined(
            _("Since this page was opened, %(who)s has decided: %(action)s, “%(reason)s”") % words
        )
    return OPTIONS[action].decide(moderator, subject, **fields)


def say_done(request: HttpRequest, action: Action, subjects: str) -> None:
    """Once, though a double click sends the form twice."""
    text = _("%(action)s: done for %(rows)s.") % {"action": action.label, "rows": subjects}
    waiting: Any = messages.get_messages(request)
    is_said = any(str(message) == text for message in waiting)
    waiting.used = False
    if not is_said:
        messages.success(request, text)


def describe(subject: Player | Score) -> str:
    if isinstance(subject, Score):
        return f"{subject.player.username}, {subject}"
    return subject.username


def some(subjects: list[str]) -> str:
    shown = {"some": "; ".join(subjects[:3]), "more": len(subjects) - 3}
    return str(_("%(some)s and %(more)d more") % shown if subjects[3:] else shown["some"])
