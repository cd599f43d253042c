"""What a moderator can decide. Each function changes one thing and logs it, or raises Declined."""

from datetime import datetime, timedelta
from typing import TypeVar

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import changes, deletion, names
from accounts.models import Player, Status
from accounts.superusers import LAST_SUPERUSER, leaves_no_superuser
from leaderboard import scores
from leaderboard.models import Score, Standing
from leaderboard.moderation import notices, rights
from leaderboard.moderation.models import Action, Ban, Decision, News, QueuedScore
from leaderboard.ratings import recording

DELETED = gettext_lazy("Deleted in the admin")
RAN_OUT = gettext_lazy("The ban has run out.")
# Stands in the log for a moderator. No player's name has brackets.
THE_SITE = "(site)"

Subject = TypeVar("Subject", Player, Score)


class Declined(Exception):
    """Nothing was changed. The message tells the moderator why."""


def log(
    moderator: Player | None,
    action: Action,
    subject: Player | Score,
    reason: object,
    detail: str = "",
    note: str = "",
) -> None:
    score = subject if isinstance(subject, Score) else None
    # Every moderator reads the one log, and searches it.
    with translation.override(settings.LANGUAGE_CODE):
        detail, reason = str(score or detail), str(reason)
    Decision.objects.create(
        moderator=moderator.username if moderator else THE_SITE,
        action=action,
        player_id=score.player_id if score else subject.pk,
        score=score,
        detail=detail,
        reason=reason,
        note=note,
    )


def last_entry() -> int:
    """How far the log has come. A page reads this before what it shows, and sends it back."""
    return Decision.objects.aggregate(last=Max("pk"))["last"] or 0


def made_since(entry: int, subject: Player | Score) -> list[Decision]:
    """The later decisions that bear on the subject, newest first."""
    later = Decision.objects.filter(player=player_of(subject), pk__gt=entry)
    if isinstance(subject, Score):
        later = later.filter(Q(score=subject) | Q(score=None))
    return list(later.exclude(action=Action.RESET_LINK).order_by("-pk"))


def player_of(subject: Player | Score) -> Player:
    return subject.player if isinstance(subject, Score) else subject


def refusal(moderator: Player, action: Action, subject: Player | Score) -> str:
    """Why the action would be declined, or "". Pages ask too, and offer only what will work."""
    if not rights.may_touch(moderator, player_of(subject)):
        return _("Only a superuser may act on staff and their scores.")
    if isinstance(subject, Score):
        return _refusal_for_score(action, subject)
    match action:
        case Action.BAN if subject == moderator:
            return _("You cannot ban yourself.")
        case Action.BAN if not subject.is_active:
            return _("The player is banned already.")
        case Action.UNBAN if subject.is_active:
            return _("The player is not banned.")
        case Action.RESET_LINK if rights.is_staff(subject):
            return _("Staff get no reset links.")
        case Action.RESET_LINK | Action.DISMISS if not subject.is_active:
            return _("The player is banned.")
        case Action.DISMISS if not subject.name_reports.filter(is_open=True).exists():
            return _("The name has no open report.")
    return ""


def _refusal_for_score(action: Action, score: Score) -> str:
    is_hidden = score.standing == Standing.HIDDEN
    match action:
        case Action.APPROVE if is_hidden:
            return _("It is hidden. Use Restore to count it again.")
        case Action.APPROVE if not score.player.is_active:
            return _("The player is banned.")
        case Action.APPROVE if not QueuedScore.objects.filter(pk=score.pk).exists():
            return _("It counts already, and has no open report.")
        case Action.HIDE if is_hidden:
            return _("It is hidden already.")
        case Action.RESTORE if not is_hidden:
            return _("It is not hidden.")
    return ""


@transaction.atomic
def approve(moderator: Player, score: Score, reason: str, note: str = "") -> None:
    """Count a held score, or dismiss the reports against a counted one."""
    _settle(moderator, Action.APPROVE, score, News.APPROVED, reason, note)


@transaction.atomic
def hide(moderator: Player, score: Score, reason: str, note: str = "") -> None:
    _settle(moderator, Action.HIDE, score, News.HIDDEN, reason, note)


@transaction.atomic
def restore(moderator: Player, score: Score, reason: str, note: str = "") -> None:
    _settle(moderator, Action.RESTORE, score, News.RESTORED, reason, note)


@transaction.atomic
def ban(
    moderator: Player,
    player: Player,
    reason: str,
    keeps_ratings: bool = False,
    days: int | None = None,
    note: str = "",
) -> None:
    """Unless it `keeps_ratings`, it is for cheating, and voids the player's rated results."""
    player = _checked(moderator, Action.BAN, player)
    if leaves_no_superuser([player]):
        raise Declined(LAST_SUPERUSER)
    changes.ban(player)
    ends_at = timezone.now() + timedelta(days) if days else None
    Ban(player=player, reason=reason, ends_at=ends_at, due_at=ends_at).save()
    notices.tell_reporters_of(player)
    until = f"→ {ends_at:%Y-%m-%d %H:%M %Z}" if ends_at else ""
    log(moderator, Action.BAN, player, reason, until, note)
    if not keeps_ratings:
        recording.set_banned_for_cheating(player, True, timezone.now())


@transaction.atomic
def unban(moderator: Player, player: Player, reason: str) -> None:
    _lift_ban(moderator, _checked(moderator, Action.UNBAN, player), reason)


@transaction.atomic
def end_ban(player_id: int, now: datetime) -> None:
    """For the ticker. A moderator may have lifted the ban meanwhile, or given another."""
    found = Player.objects.filter(pk=player_id).first()
    player = lock(found) if found else None
    is_over, _rows = Ban.objects.filter(pk=player_id, ends_at__lte=now).delete()
    if player and is_over:
        _lift_ban(None, player, RAN_OUT)


@transaction.atomic
def dismiss(moderator: Player, player: Player, reason: str) -> None:
    """Close the reports against a name, and leave it."""
    player = _checked(moderator, Action.DISMISS, player)
    _close_name_reports(player, News.NAME_STAYS)
    log(moderator, Action.DISMISS, player, reason, player.username)


@transaction.atomic
def rename(moderator: Player, player: Player, reason: str, name: str) -> None:
    player = _checked(moderator, Action.RENAME, player)
    if name == player.username:
        raise Declined(_("That is the player's name already."))
    old, player.username = player.username, name
    try:
        if not moderator.is_superuser:
            names.refuse_reserved(name)
        player.check_name_is_free()
        changes.rename(player, name)
    except ValidationError as error:
        raise Declined(error.messages[0]) from error
    except IntegrityError as error:
        raise Declined(names.TAKEN) from error
    _close_name_reports(player, News.NAME_GONE)
    log(moderator, Action.RENAME, player, reason, f"{old} → {name}")
    if player != moderator:
        _tell_of_rename(player, old)


@transaction.atomic
def issue_reset_link(moderator: Player, player: Player, reason: str) -> str:
    """The path of a page that sets the player's password, once."""
    player = _checked(moderator, Action.RESET_LINK, player)
    log(moderator, Action.RESET_LINK, player, reason)
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return reverse("account_reset_password_from_key", kwargs=key)


@transaction.atomic
def delete_score(superuser: Player, score: Score) -> None:
    log(superuser, Action.DELETE, score, DELETED)
    notices.tell_reporters(score.reports.all(), News.REMOVED)
    scores.delete(score)


@transaction.atomic
def delete_player(superuser: Player, player: Player) -> None:
    if lock(player) is None:
        return
    if leaves_no_superuser([player]):
        raise Declined(LAST_SUPERUSER)
    if player.pupils.exists():
        raise Declined(deletion.HAS_PUPILS)
    log(superuser, Action.DELETE, player, DELETED, player.username)
    # A ban has told them already.
    if player.is_active:
        notices.tell_reporters_of(player)
    deletion.mark_deleted(player)
    # Inside a transaction, its small steps would be one that keeps all from moving.
    transaction.on_commit(lambda: deletion.erase(player))


def lock(player: Player) -> Player | None:
    """The player as stored now. Decisions on them and their scores wait until the commit."""
    rows = Q(pk=player.pk)
    if player.is_superuser:
        # All of them, in one order, so that two cannot each remove the other.
        rows |= Q(is_superuser=True)
    locked = Player.objects.select_for_update(no_key=True).filter(rows).order_by("pk")
    return next((each for each in locked if each == player and each.status != Status.DELETED), None)


def _lift_ban(moderator: Player | None, player: Player, reason: object) -> None:
    Ban.objects.filter(player=player).delete()
    changes.unban(player)
    log(moderator, Action.UNBAN, player, reason)
    recording.set_banned_for_cheating(player, False, timezone.now())


def _close_name_reports(player: Player, news: News) -> None:
    notices.tell_reporters(player.name_reports.all(), news)
    player.name_reports.filter(is_open=True).update(is_open=False)


def _tell_of_rename(player: Player, old: str) -> None:
    # After two renames in a row, the player still knows only the first name.
    known = player.renamed_from or old
    player.renamed_from = "" if known == player.username else known
    player.save(update_fields=["renamed_from"])
    # A player who is signed out would try the old name, and never reach the notice.
    transaction.on_commit(lambda: _mail_new_name(player, old), robust=True)


def _mail_new_name(player: Player, old: str) -> None:
    # A player who has no language of their own gets the site's, and not the moderator's.
    with translation.override(settings.LANGUAGE_CODE):
        context = {"user": player, "old": old, "new": player.username}
        get_adapter().send_mail("leaderboard/moderation/email/renamed", player.email, context)


def _settle(
    moderator: Player, action: Action, score: Score, news: News, reason: str, note: str
) -> None:
    score = _checked(moderator, action, score)
    hides = action == Action.HIDE
    standing = Standing.HIDDEN if hides else Standing.COUNTED
    # The player of a score that counted all along does not know that it was reported or doubted.
    if standing != score.standing:
        notices.tell_player(score, news, reason)
    notices.tell_reporters(score.reports.all(), News.REMOVED if hides else News.STANDS)
    scores.set_standing(score, standing)
    score.reports.filter(is_open=True).update(is_open=False)
    log(moderator, action, score, reason, note=note)


def _checked(moderator: Player, action: Action, subject: Subject) -> Subject:
    """Read again under the lock, because another moderator may have been quicker."""
    player = lock(player_of(subject))
    if player is None:
        raise Declined(_("The player has been deleted."))
    current = Score.objects.filter(pk=subject.pk).first() if isinstance(subject, Score) else player
    if current is None:
        raise Declined(_("The score has been deleted."))
    if why := refusal(moderator, action, current):
        raise Declined(why)
    return current
