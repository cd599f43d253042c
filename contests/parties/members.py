"""Who is in a party, and under which nickname."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Player
from contests import limits
from contests.models import Member, Party, Racer
from contests.parties.state import State, changing
from games.refusals import Refusal


def of(party: Party, player: Player | None) -> Member | None:
    """Also one who was removed."""
    return party.members.filter(player=player).first() if player else None


def check_door(state: State) -> None:
    """Raise the Refusal, if any, that a newcomer gets under any nickname."""
    state.check_not_finished()
    if state.party.is_locked:
        raise Refusal("locked", _("The host has locked this party. Ask them to let you in."))
    _check_room(state.party)


def free_nickname(party: Party, typed: str, member: Member | None = None) -> str:
    """The nickname that was typed, if nobody but `member` has one that looks like it."""
    nickname = names.tidy(typed)
    try:
        names.check_nickname(nickname)
    except ValidationError as error:
        raise Refusal("nickname", error.messages[0]) from None
    if holder := holder_of(party, nickname, member):
        if names.key(holder.nickname) == names.key(nickname):
            text = _("The nickname “%(nickname)s” is taken in this party. Pick another.")
        else:
            text = _("That looks too much like “%(nickname)s”, who is in this party. Pick another.")
        raise Refusal("taken", text % {"nickname": holder.nickname})
    return nickname


def holder_of(party: Party, typed: str, besides: Member | None = None) -> Member | None:
    key, looks = names.key(typed), names.lookalike_key(typed)
    others = (member for member in party.members.filter(is_removed=False) if member != besides)
    return next(
        (m for m in others if m.nickname_key == looks or names.key(m.nickname) == key), None
    )


def join(party: Party, player: Player, typed: str, now: datetime, browser_hash: str = "") -> Member:
    """Joining twice changes nothing. A latecomer plays from the next round."""
    with changing(party, now) as state:
        if own := of(party, player):
            if own.is_removed:
                raise Refusal("removed", _("The host has removed you from this party."))
            return own
        check_door(state)
        member = Member(party=party, player=player, browser_hash=browser_hash)
        return _save_as(member, free_nickname(party, typed))


def set_host_playing(party: Party, host: Player, is_playing: bool) -> None:
    """Call it while `changing` the party. A host who sits out keeps their points for a return."""
    if own := of(party, host):
        _set_removed(own, not is_playing)
    elif is_playing:
        _check_room(party)
        # Translators: The nickname of a party's host who has no account.
        wanted = _("Host") if host.is_guest else host.username
        _save_as(Member(party=party, player=host), _usable_nickname(party, wanted))


def rename(party: Party, member_id: int, typed: str, now: datetime) -> None:
    with changing(party, now):
        member = _member(party, member_id)
        if (nickname := free_nickname(party, typed, member)) != member.nickname:
            member.former_nickname = member.nickname
            _save_as(member, nickname)


def undo_rename(party: Party, member_id: int, now: datetime) -> None:
    with changing(party, now):
        member = _member(party, member_id)
        if former := member.former_nickname:
            member.former_nickname = ""
            _save_as(member, free_nickname(party, former, member))


def set_removed(party: Party, member_id: int, is_removed: bool, now: datetime) -> None:
    with changing(party, now):
        _set_removed(_member(party, member_id), is_removed)


def _set_removed(member: Member, is_removed: bool) -> None:
    if member.is_removed == is_removed:
        return
    if not is_removed:
        _check_room(member.party)
    member.is_removed = is_removed
    # A removal frees the nickname, so someone else may have it by now.
    nickname = member.nickname if is_removed else _usable_nickname(member.party, member.nickname)
    _save_as(member, nickname)
    racers = Racer.objects.filter(race__round__party=member.party, player_id=member.player_id)
    racers.update(is_removed=is_removed, seen_at=timezone.now())


def _usable_nickname(party: Party, wanted: str) -> str:
    """`wanted`, or that with a number if it is taken."""
    nickname, number = wanted, 1
    while holder_of(party, nickname):
        number += 1
        nickname = f"{wanted[: names.LONGEST - 3]} {number}"
    return nickname


def _member(party: Party, member_id: int) -> Member:
    if (member := party.members.not_banned().filter(pk=member_id).first()) is None:
        raise Refusal("no-member", _("That player is not in this party."))
    return member


def _check_room(party: Party) -> None:
    if party.members.taking_part().count() >= limits.MOST_RACERS:
        text = _("This party is full: it takes %(most)d players.")
        raise Refusal("full", text % {"most": limits.MOST_RACERS})


def _save_as(member: Member, nickname: str) -> Member:
    member.nickname, member.nickname_key = nickname, names.lookalike_key(nickname)
    member.save()
    return member
