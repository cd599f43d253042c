"""The live list of a team's players, with their shares of the board."""

from contests import limits
from contests.coop.models import Team
from contests.rooms import lobby, members, topics

# A page that finds no row of its own in the list loads again.
_NOT_IN_THE_TEAM = '<div id="shares"></div>'


def topic(team: Team, player_id: int) -> str:
    """Each player has their own, so that whoever is removed reads no more of the team."""
    return topics.signed(topics.COOP, f"{team.room.code}/{player_id}")


def snapshot(signed_name: str) -> str | None:
    code, _slash, player_id = (topics.unsigned(signed_name) or "").partition("/")
    teams = Team.objects.select_related("room", "game")
    if (team := teams.filter(room__code=code).first()) is None:
        return None
    listed = members.listed(team.room, with_removed=True)
    present = [member.player_id for member in listed if not member.is_removed]
    if player_id not in map(str, present):
        return _NOT_IN_THE_TEAM
    seats = team.game.team() if team.game else []
    return lobby.render(
        listed,
        present[0],
        "contests/coop/shares.html",
        team=team,
        game=team.game,
        most=limits.MOST_IN_A_TEAM,
        seats=seats,
        former=[seat for seat in seats if seat.player_id not in present and seat.share.moves],
    )
