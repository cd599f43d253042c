"""What a moderator can decide. Each function changes one thing and logs it, or raises Declined."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Player
from leaderboard.models import Score, Standing
from leaderboard.moderation import rights
from leaderboard.moderation.models import Action, Decision
from leaderboard.scores import set_standing


class Declined(Exception):
    """Nothing was changed. The message tells the moderator why."""


def log(
    moderator: Player, action: Action, subject: Player | Score, reason: str, detail: str = ""
) -> None:
    score = subject if isinstance(subject, Score) else None
    Decision.objects.create(
        moderator=moderator.username,
        action=action,
        player_id=score.player_id if score else subject.pk,
        score=score,
        detail=str(score) if score else detail,
        reason=reason,
    )


@transaction.atomic
def approve(moderator: Player, score: Score, reason: str) -> None:
    """Count a held score, or dismiss the reports against a counted one."""
    score = _score_now(moderator, score)
    if score.standing == Standing.HIDDEN:
        raise Declined(_("It is hidden. Use Restore to count it again."))
    if score.standing == Standing.COUNTED and not score.reports.filter(is_open=True).exists():
        raise Declined(_("It counts already, and has no open report."))
    _settle(moderator, Action.APPROVE, score, Standing.COUNTED, reason)


@transaction.atomic
def hide(moderator: Player, score: Score, reason: str) -> None:
    score = _score_now(moderator, score)
    if score.standing == Standing.HIDDEN:
        raise Declined(_("It is hidden already."))
    _settle(moderator, Action.HIDE, score, Standing.HIDDEN, reason)


@transaction.atomic
def restore(moderator: Player, score: Score, reason: str) -> None:
    score = _score_now(moderator, score)
    if score.standing != Standing.HIDDEN:
        raise Declined(_("It is not hidden."))
    _settle(moderator, Action.RESTORE, score, Standing.COUNTED, reason)


@transaction.atomic
def ban(moderator: Player, player: Player, reason: str) -> None:
    player = _player_now(moderator, player)
    if player == moderator:
        raise Declined(_("You cannot ban yourself."))
    if not player.is_active:
        raise Declined(_("The player is banned already."))
    player.is_active = False
    player.save(update_fields=["is_active"])
    log(moderator, Action.BAN, player, reason)


@transaction.atomic
def unban(moderator: Player, player: Player, reason: str) -> None:
    player = _player_now(moderator, player)
    if player.is_active:
        raise Declined(_("The player is not banned."))
    player.is_active = True
    player.save(update_fields=["is_active"])
    log(moderator, Action.UNBAN, player, reason)


@transaction.atomic
def rename(moderator: Player, player: Player, reason: str, name: str) -> None:
    player = _player_now(moderator, player)
    if name == player.username:
        raise Declined(_("That is the player's name already."))
    log(moderator, Action.RENAME, player, reason, f"{player.username} → {name}")
    player.username = name
    try:
        player.save(update_fields=["username"])
    except IntegrityError as error:
        raise Declined(names.TAKEN) from error


@transaction.atomic
def issue_reset_link(moderator: Player, player: Player, reason: str) -> str:
    """The path of a page that sets the player's password, once."""
    player = _player_now(moderator, player)
    if rights.is_staff(player):
        raise Declined(_("Staff get no reset links."))
    if not player.is_active:
        raise Declined(_("The player is banned."))
    log(moderator, Action.RESET_LINK, player, reason)
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return reverse("account_reset_password_from_key", kwargs=key)


def _settle(moderator: Player, action: Action, score: Score, standing: str, reason: str) -> None:
    set_standing(score, standing)
    score.reports.filter(is_open=True).update(is_open=False)
    log(moderator, action, score, reason)


def _player_now(moderator: Player, player: Player) -> Player:
    """Read again under a lock, because another moderator may have been quicker."""
    current = Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    if current is None:
        raise Declined(_("The player has been deleted."))
    if not rights.may_touch(moderator, current):
        raise Declined(_("Only a superuser may act on staff and their scores."))
    return current


def _score_now(moderator: Player, score: Score) -> Score:
    # The player's lock covers their scores.
    _player_now(moderator, score.player)
    current = Score.objects.filter(pk=score.pk).first()
    if current is None:
        raise Declined(_("The score has been deleted."))
    return current
