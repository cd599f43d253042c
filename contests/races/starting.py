"""Starting a race: by its host, by itself if it is open to all, and again as a rematch."""

from contextlib import suppress
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import dealing, limits
from contests.races import lobbies
from contests.races.models import Phase, Race
from contests.rooms import changes, rounds
from contests.rooms.models import Member
from games import engine
from games.refusals import Refusal


def start(race: Race, host: Player) -> None:
    _starters(race, host, timezone.now())
    board = dealing.deal(engine.LEVELS[race.level], host.pk)
    # Dealing takes a while, in which the lobby may have changed.
    with changes.changing(race, now := timezone.now()):
        _begin(race, _starters(race, host, now), board, now)


def start_open_race(race: Race) -> None:
    """For the ticker, which comes back if the solver is busy."""
    with suppress(Refusal):
        board = dealing.deal(engine.LEVELS[race.level], race.creator_id or 0)
        with changes.changing(race, now := timezone.now()):
            if race.latest_round:
                return
            present = lobbies.present_in(race, now)
            if race.due_at and len(present) >= limits.FEWEST_RACERS:
                _begin(race, present, board, now)
            else:
                race.due_at = None


def rematch(race: Race, player: Player, now: datetime) -> Race:
    """The lobby that follows this race, after any rematches that the player has missed."""
    game = rounds.game_of(race, player.pk)
    if game is None or game.is_in_progress:
        text = _("A rematch is for this race's players, once their run is over.")
        raise Refusal("no-rematch", text)
    while True:
        with changes.locked(race):
            following = rematch_of(race, now)
            if following is None:
                following = lobbies.create(player, race.level, now, is_public=race.is_public)
                following.shows_boards = race.shows_boards
                following.save(update_fields=["shows_boards"])
                race.rematch = following
                changes.save(race, now)
        game = rounds.game_of(following, player.pk)
        if following.phase(now) is Phase.LOBBY or (game and game.is_in_progress):
            return following
        race = following


def rematch_of(race: Race, now: datetime) -> Race | None:
    following = Race.objects.filter(pk=race.rematch_id).first() if race.rematch_id else None
    return following if following and following.phase(now) is not Phase.EXPIRED else None


def _begin(race: Race, starters: list[Member], board: dealing.Board, now: datetime) -> None:
    rounds.start(race, race.level, starters, board, now)
    race.members.filter(runs=None).delete()


def _starters(race: Race, host: Player, now: datetime) -> list[Member]:
    lobbies.check_open(race, now)
    listed = lobbies.members_for_host(race, host, now)
    if len(listed) < limits.FEWEST_RACERS:
        text = _("A race needs at least %(fewest)d players. Send its link to a friend.")
        raise Refusal("too-few", text % {"fewest": limits.FEWEST_RACERS})
    return listed
