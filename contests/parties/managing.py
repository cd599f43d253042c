"""What a host does to a party's members. Views check who asks."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Player
from contests.parties.models import Party
from contests.parties.state import changing
from contests.rooms import members, nicknames
from contests.rooms.models import Member
from games.refusals import Refusal


def set_host_playing(party: Party, host: Player, is_playing: bool, now: datetime) -> None:
    """Call it while `changing` the party. A host who sits out keeps their points for a return."""
    if own := members.of(party, host):
        nicknames.set_removed(own, not is_playing, now)
    elif is_playing and party.group_id:
        members.add(party, host, now)
    elif is_playing:
        # Translators: The nickname of a party's host who has no account.
        wanted = _("Host") if host.is_guest else host.username
        members.add(party, host, now, nickname=nicknames.usable(party, wanted))


def set_removed(party: Party, member_id: int | None, is_removed: bool, now: datetime) -> None:
    with changing(party, now):
        nicknames.set_removed(find(party, member_id), is_removed, now)


def rename(party: Party, member_id: int | None, typed: str, now: datetime) -> None:
    if party.group_id:
        raise Refusal("own-names", _("A group’s members play under their own names."))
    with changing(party, now):
        member = find(party, member_id)
        if (nickname := nicknames.free(party, typed, member)) != member.nickname:
            member.former_nickname, member.nickname = member.nickname, nickname
            member.save()


def undo_rename(party: Party, member_id: int | None, now: datetime) -> None:
    with changing(party, now):
        member = find(party, member_id)
        if member.former_nickname:
            member.nickname = nicknames.free(party, member.former_nickname, member)
            member.former_nickname = ""
            member.save()


def find(party: Party, member_id: int | None) -> Member:
    member = None if member_id is None else party.members.not_banned().filter(pk=member_id).first()
    if member is None:
        raise Refusal("no-member", _("That player is not in this party."))
    return member
