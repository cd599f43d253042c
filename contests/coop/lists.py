"""The live list of a team's players, with their shares of the board."""

from contests import limits
from contests.coop.models import Team
from contests.rooms import lobby, members, topics


def snapshot(signed_code: str) -> str | None:
    teams = Team.objects.select_related("room", "game")
    if (team := teams.filter(room__code=topics.unsigned(signed_code)).first()) is None:
        return None
    listed = members.listed(team.room, with_removed=True)
    present = [member.player_id for member in listed if not member.is_removed]
    seats = team.game.team() if team.game else []
    return lobby.render(
        listed,
        next(iter(present), None),
        "contests/coop/shares.html",
        team=team,
        game=team.game,
        most=limits.MOST_IN_A_TEAM,
        seats=seats,
        former=[seat for seat in seats if seat.player_id not in present and seat.share.moves],
    )
