from django.utils import timezone

from contests.coop import hosting, joining
from games.tests.boards import PROVABLE
from games.tests.teaming import open_on

SMALL = {"level": "custom", "width": "5", "height": "5", "mines": "5"}


def team_of(host, *others, **options):
    team = hosting.create(host, hosting.read_options(SMALL | options), timezone.now())
    for player in others:
        joining.join(team, player, "Gus" if player.is_guest else player.username, timezone.now())
    return team


def playing_team(host, *others, **options):
    """A team whose host has opened PROVABLE, and its game."""
    team = team_of(host, *others, **options)
    hosting.deal(team, host, "", timezone.now())
    return team, open_on(team.game, host, PROVABLE)
