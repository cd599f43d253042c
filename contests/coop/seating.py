"""Keeping a team's game to those who are in its room, and closing a room that nobody uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Player
from contests import limits
from contests.coop.models import Team
from contests.rooms import changes, members, topics
from games import teams
from games.models import MILLISECOND, Game, State
from games.refusals import Refusal


@contextmanager
def _locked(team: Team) -> Iterator[None]:
    with changes.locked(team.room):
        team.refresh_from_db(from_queryset=Team.objects.select_related("room", "game"))
        yield


@contextmanager
def changing(team: Team, now: datetime) -> Iterator[None]:
    with _locked(team):
        check_open(team)
        yield
        _seat(team)
        team.save()
        changes.save(team.room, now)


def check_open(team: Team) -> None:
    if team.is_closed:
        text = _("Nobody touched this co-op board for %(days)d days, so it has closed.")
        raise Refusal("expired", text % {"days": limits.COOP_WAITS.days})


def names(team: Team) -> dict[int, str]:
    return {member.player_id: str(member) for member in members.listed(team.room)}


def follow_player(player: Player) -> None:
    """A ban or a deletion takes their seat, and a ban that is lifted gives it back."""
    for team in _teams_of(player):
        with _locked(team):
            _seat(team)
            topics.refresh(team.room)


def leave_all(player: Player) -> None:
    """Also the teams that removed them, whose hosts could undo that."""
    for team in _teams_of(player):
        with _locked(team):
            team.room.members.filter(player=player).delete()
            _seat(team)
            topics.refresh(team.room)


def follow_game(game: Game) -> None:
    """Its list shows who has hit a mine, and the result."""
    if team := Team.objects.open().filter(game=game).first():
        topics.refresh(team.room)


def review(pk: int, now: datetime) -> None:
    """Close the room if it has waited long enough, or else note when to look again."""
    team = Team.objects.select_related("room").get(pk=pk)
    with _locked(team):
        touched_at, game = team.room.changed_at, team.game
        if game and game.started_at:
            touched_at = max(touched_at, game.started_at + game.time_ms * MILLISECOND)
        closes_at = touched_at + limits.COOP_WAITS
        team.due_at = closes_at if now < closes_at else None
        team.save(update_fields=["due_at"])
        if team.is_closed:
            if game:
                teams.stop(game, State.EXPIRED, closes_at)
            changes.save(team.room, closes_at)


def _teams_of(player: Player) -> list[Team]:
    return list(Team.objects.open().filter(room__members__player=player).order_by("pk"))


def _seat(team: Team) -> None:
    present = names(team)
    if team.game:
        teams.set_players(team.game, present)
    # Nobody would be left to unlock it.
    if not present and team.room.is_locked:
        team.room.is_locked = False
        team.room.save(update_fields=["is_locked"])
