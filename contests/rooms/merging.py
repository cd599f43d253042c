"""Moving places in rooms from one player to another, with their results."""

from accounts.models import Player
from contests.rooms import topics
from contests.rooms.models import Member, Room, Run
from games.models import State


def merge_guest(guest: Player, account: Player) -> None:
    """The games app moves the games themselves, after this."""
    rooms = Room.objects.filter(pk__in=guest.memberships.values("room"))
    for room in rooms.select_for_update(no_key=True).order_by("pk"):
        hand_over(room.members.get(player=guest), account, keeps_name=False)
        topics.refresh(room)
    guest.hosted_rooms.update(host=account)
    guest.created_rooms.update(creator=account)


def hand_over(member: Member, player: Player, *, keeps_name: bool) -> None:
    """Make the place the player's, though not yet its games. The room must be locked.

    If they have a place there already, the two become one: `member` if it `keeps_name`, else their
    own, but never one that was removed in favour of one that was not.
    """
    if own := member.room.members.filter(player=player).exclude(pk=member.pk).first():
        both = (member, own) if keeps_name else (own, member)
        member, dropped = sorted(both, key=lambda each: each.is_removed)
        _keep_better_runs(member, dropped)
        dropped.delete()
    member.player, member.browser_hash = player, ""
    member.save()


def _keep_better_runs(kept: Member, dropped: Member) -> None:
    """Of two runs in one round, the worse is left without a name."""
    runs = Run.objects.filter(member__in=(kept, dropped))
    best = {run.round_id: run.pk for run in sorted(runs.select_related("game"), key=_merit)}
    runs.update(member=None)
    Run.objects.filter(pk__in=best.values()).update(member=kept)


def _merit(run: Run) -> tuple[int, bool, float, bool]:
    """A round that is still being played has no points yet, so its games decide as they stand."""
    if (game := run.game) is None:
        return -1, False, 0, False
    is_won = game.status == State.WON
    measure = -game.time_ms if is_won else game.position.progress
    return run.points, is_won, measure, game.is_in_progress
