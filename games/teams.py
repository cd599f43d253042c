"""Games that several players share: who takes part, and how such a game begins and is given up."""

import secrets
from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Subquery

from accounts.models import Player
from games import lifecycle, limits, storage, topics
from games.choice import Choice
from games.kinds import Kind
from games.models import TEAM_HANDLE, Game, Participant, State
from live.publishing import refresh_after_commit


def start(
    names: Mapping[int, str], choice: Choice, lives: int, now: datetime, after: Game | None = None
) -> Game:
    """`names` are the players', by id. Those who were in the game `after` keep their seats."""
    game = lifecycle.unplayed_game(next(iter(names)), choice.level, now)
    game.kind, game.mode, game.lives = Kind.COOP, choice.mode, lives
    game.handle = TEAM_HANDLE + game.public_id
    game.teamwork = {"key": _new_key(), "shares": {}}
    staying = after.participants.filter(player__in=names) if after else ()
    with transaction.atomic():
        game.save()
        Participant.objects.bulk_create(
            Participant(game=game, player_id=each.player_id, seat=each.seat, nickname=each.nickname)
            for each in staying
        )
        set_players(game, names)
    return game


@transaction.atomic
def set_players(game: Game, names: Mapping[int, str]) -> None:
    """Let these players, and no others, see the game and move. Whoever returns has their seat.

    A newcomer gets none in a game that is over, or whose seats are all taken.
    """
    _lock(game)
    leaving = game.participants.filter(has_left=False).exclude(player__in=names)
    if seats := list(leaving.values_list("seat", flat=True)):
        leaving.update(has_left=True)
        if game.is_in_progress:
            idle = [seat for seat in seats if not game.share_of(seat).moves]
            game.participants.filter(seat__in=idle).delete()
        # Their pages know the topic's name, so it gets another.
        refresh_after_commit(topics.of(game))
        storage.change(game, teamwork={"key": _new_key(), "shares": game.shares})
    for player_id, name in names.items():
        place = game.participants.filter(player=player_id)
        if place.update(has_left=False, nickname=name) or not game.is_in_progress:
            continue
        if free := set(range(limits.SEATS)) - set(game.participants.values_list("seat", flat=True)):
            game.participants.create(player_id=player_id, seat=min(free), nickname=name)


@transaction.atomic
def stop(game: Game, status: State, now: datetime) -> None:
    """End it, unless it is over. One in which nothing was revealed leaves no trace."""
    _lock(game)
    refresh_after_commit(topics.of(game))
    if game.status == State.READY:
        Game.objects.filter(pk=game.pk).delete()
    elif game.status == State.PLAYING:
        storage.change(game, status=status, finished_at=now)


def merge_guest(guest: Player, account: Player) -> None:
    """Of two seats in one game, the one that is not in use is left without a name."""
    for place in guest.participations.order_by("pk"):
        if own := account.participations.filter(game=place.game_id).first():
            spare = own if own.has_left else place
            Participant.objects.filter(pk=spare.pk).update(player=None, nickname="", has_left=True)
        guest.participations.filter(pk=place.pk).update(player=account)


@transaction.atomic
def leave_all(player: Player) -> None:
    """Before the player is deleted. The others keep their games, without the player's name."""
    kept = Game.objects.filter(player=player, kind=Kind.COOP)
    games = kept.with_those_shared(player.pk)
    # So that no game passes to a teammate who is being deleted just now, and goes with them.
    list(games.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    player.participations.update(player=None, nickname="", has_left=True)
    others = Participant.objects.filter(game=OuterRef("pk")).exclude(player=None)
    keeper = Subquery(others.order_by("seat").values("player")[:1])
    kept.filter(Exists(others)).update(player=keeper, revision=F("revision") + 1)


def _lock(game: Game) -> None:
    game.refresh_from_db(from_queryset=Game.objects.select_for_update())


def _new_key() -> str:
    return secrets.token_hex(8)
