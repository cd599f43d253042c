"""The live list of who is in a room."""

from django.template.loader import render_to_string

from contests import limits
from contests.rooms.models import Member
from live.topics import unindented


def render(
    members: list[Member],
    host_id: int | None,
    template: str = "contests/rooms/lobby.html",
    **own_context: object,
) -> str:
    """`host_id` is a player's: without one, nobody can be removed. A removed member has Undo.

    A kind of room adds what is its own in a template that extends the usual one.
    """
    context = {
        "members": members,
        "host_id": host_id,
        "present": sum(not member.is_removed for member in members),
        "most": limits.MOST_MEMBERS,
    }
    return unindented(render_to_string(template, context | own_context))
