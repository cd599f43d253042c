"""Who organises which tournaments."""

from accounts.models import Player
from contests.tournaments.models import Tournament
from leaderboard.groups.models import Group
from leaderboard.moderation.rights import sees_cases


def audiences(player: Player | None) -> list[Group | None]:
    """For whom the player may announce one: None stands for everyone."""
    if player is None or player.is_guest:
        return []
    groups: list[Group | None] = list(Group.objects.owned_by(player))
    return [None, *groups] if sees_cases(player) else groups


def organises(player: Player | None, tournament: Tournament) -> bool:
    return tournament.group in audiences(player)
