"""Making a team, dealing its boards, and what its host may do. Views check who asks."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import limits
from contests.coop import seating
from contests.coop.models import Team
from contests.rooms import changes, members, nicknames
from contests.rooms.models import Room, RoomKind
from games import choice, engine, lifecycle, teams
from games.models import State
from games.refusals import Refusal

LIVES = (engine.PARTY_LIVES, 1)


class Options(NamedTuple):
    board: choice.Choice
    lives: int


def read_options(fields: Mapping[str, object]) -> Options:
    lives = str(fields.get("lives", LIVES[0])).strip()
    if lives not in map(str, LIVES):
        raise Refusal("bad-lives", _("A team has three lives or one."))
    return Options(choice.read_choice({**choice.DEFAULTS, **fields}), int(lives))


@transaction.atomic
def create(creator: Player, options: Options, now: datetime) -> Team:
    """A guest has no name yet, and joins as any visitor does."""
    room = Room(kind=RoomKind.COOP, creator=creator, created_at=now)
    members.check_may_join(room, creator)
    text = _("The limit is %(most)d new co-op rooms in %(minutes)d minutes. Try again later.")
    changes.check_rate(creator, Room.objects.filter(kind=RoomKind.COOP), now, text)
    team = Team(room=room, choice={}, due_at=now + limits.COOP_WAITS)
    _configure(team, options)
    changes.save(room, now)
    team.save()
    if not creator.is_guest:
        members.add(room, creator, now, nickname=creator.username)
    return team


def deal(
    team: Team,
    player: Player,
    shown: str,
    now: datetime,
    options: Options | None = None,
    *,
    gives_up: bool = False,
) -> None:
    """Replace the game whose handle is `shown`, so that two who ask at once get one board.

    Only the host may deal the first, or one in place of a game that is not over.
    """
    with seating.changing(team, now):
        game, present = team.game, seating.names(team)
        if shown != (game.handle if game else ""):
            return
        is_over = game is not None and game.is_finished
        if not (player.pk in present if is_over else team.is_hosted_by(player)):
            raise only_the_host()
        if game and game.status == State.PLAYING and not gives_up:
            raise Refusal("under-way", _("This board has just been started, so it was kept."))
        lifecycle.check_new_game_rate(player.pk, now)
        if options:
            _configure(team, options)
        team.game = teams.start(
            present, choice.read_choice(team.choice), team.room.lives, now, after=game
        )
        if game:
            teams.stop(game, State.ABANDONED, now)


def set_locked(team: Team, is_locked: bool, now: datetime) -> None:
    with seating.changing(team, now):
        team.room.is_locked = is_locked


def set_removed(team: Team, member_id: int | None, is_removed: bool, now: datetime) -> None:
    """A member who has left meanwhile needs no removing."""
    with seating.changing(team, now):
        member = team.room.members.not_banned().filter(pk=member_id or 0).first()
        if member and member != team.host:
            nicknames.set_removed(member, is_removed, now)


def only_the_host() -> Refusal:
    return Refusal("not-host", _("Only the host can do that."))


def _configure(team: Team, options: Options) -> None:
    # A custom size is kept while another level is played.
    team.choice = team.choice | options.board.as_fields()
    team.room.level, team.room.lives = options.board.level.slug, options.lives
