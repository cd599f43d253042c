from typing import Any

from django import template

from contests import limits
from contests.coop.hosting import LIVES
from contests.coop.models import Team
from contests.rooms.models import Member
from games import choice
from games.models import LevelName, Mode, Participant

register = template.Library()


@register.inclusion_tag("contests/coop/options.html")
def coop_options(team: Team | None = None) -> dict[str, Any]:
    """The fields for a new team, or for a team's next board."""
    return {
        "chosen": choice.DEFAULTS | (team.choice if team else {}),
        "lives": team.room.lives if team else LIVES[0],
        "levels": list(LevelName),
        "modes": list(Mode),
        "all_lives": LIVES,
    }


@register.simple_tag
def largest_team() -> int:
    return limits.MOST_IN_A_TEAM


@register.simple_tag(takes_context=True)
def own_teams(context: template.Context) -> list[Team]:
    """The way back to the viewer's open boards, newest first."""
    if (player := context["request"].player) is None:
        return []
    joined = Member.objects.filter(player=player, removed_at=None).values("room")
    return list(Team.objects.open().filter(room__in=joined).order_by("-pk"))


@register.filter
def seat_in(member: Member, seats: list[Participant]) -> Participant | None:
    return next((seat for seat in seats if seat.player_id == member.player_id), None)
