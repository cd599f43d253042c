"""Nicknames, of which no two in a room are the same. Take one while `changing` the room."""

import secrets
from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac

from accounts import guests, names
from accounts.requests import Request
from contests.rooms import members
from contests.rooms.models import Member, Room
from games.refusals import Refusal


def free(room: Room, typed: str, member: Member | None = None) -> str:
    """The nickname that was typed, if nobody but `member` has it."""
    nickname = names.tidy(typed)
    try:
        names.check_nickname(nickname)
    except ValidationError as error:
        raise Refusal("nickname", error.messages[0]) from None
    if holder := holder_of(room, nickname, member):
        raise Refusal("taken", room.rules.is_taken_text % {"nickname": holder.nickname})
    return nickname


def usable(room: Room, wanted: str) -> str:
    """`wanted`, or that with a number if it is taken."""
    nickname, number = wanted, 1
    while holder_of(room, nickname):
        number += 1
        nickname = f"{wanted[: names.LONGEST - 3]} {number}"
    return nickname


def holder_of(room: Room, typed: str, besides: Member | None = None) -> Member | None:
    """Names that only look alike may both be there, since the host sees everyone."""
    key = names.nickname_key(typed)
    others = (member for member in room.members.filter(removed_at=None) if member != besides)
    return next((each for each in others if names.nickname_key(each.nickname) == key), None)


def set_removed(member: Member, is_removed: bool, now: datetime) -> None:
    if member.is_removed and member.nickname and not is_removed:
        # A removal frees the nickname, so someone else may have it by now.
        member.nickname = usable(member.room, member.nickname)
    members.set_removed(member, is_removed, now)


def resume(request: Request, room: Room, typed: str) -> bool:
    """After a double tap or a lost answer, a browser has joined but lacks its guest's cookie."""
    holder = holder_of(room, typed)
    if request.user.is_authenticated or not holder or holder.browser_hash != browser_hash(request):
        return False
    guests.enter(request, holder.player)
    return True


def browser_hash(request: Request) -> str:
    secret = request.META.get("CSRF_COOKIE") or secrets.token_hex()
    return salted_hmac("contests.parties.browser", secret, algorithm="sha256").hexdigest()
