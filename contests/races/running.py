"""A race from its start: the countdown, the end, and the rematch."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import codes, dealing, limits
from contests.models import Phase, Race, Racer
from contests.races import lobbies
from games import engine, lifecycle
from games.models import Game, Kind
from games.refusals import Refusal


def find(typed_code: str, now: datetime) -> Race | None:
    """The race as it stands now. Every reader comes here, so no timer has to outlive a restart."""
    code = codes.read_code(typed_code)
    race = Race.objects.filter(code=code).first() if code else None
    if race:
        end_if_due(race, now)
    return race


def start(race: Race, host: Player) -> None:
    level = engine.LEVELS[race.level]
    _starters(race, host, timezone.now())
    minefield, first_tile = dealing.deal(level, host.pk)
    with transaction.atomic():
        lobbies.lock(race)
        # Dealing takes a while, in which the lobby may have changed.
        racers = _starters(race, host, now := timezone.now())
        race.starts_at = now + limits.COUNTDOWN
        race.closes_at = race.starts_at + race.time_limit
        for racer in racers:
            racer.game = lifecycle.start_contest_game(
                racer.player,
                Kind.RACE,
                level,
                minefield,
                first_tile,
                now=now,
                starts_at=race.starts_at,
                deadline=race.closes_at,
                secret_until=race.closes_at,
            )
        Racer.objects.bulk_update(racers, ["game"])
        race.racers.filter(game=None).delete()
        race.save(update_fields=["starts_at", "closes_at"])


def end_if_due(race: Race, now: datetime) -> None:
    """End the race if its time is up, or if nobody who can still move is playing."""
    if race.phase(now) is not Phase.RUNNING:
        return
    games = Game.objects.filter(racer__race=race)
    if now < race.closes_at and games.in_progress().filter(player__is_active=True).exists():
        return
    with transaction.atomic():
        lobbies.lock(race)
        if not race.is_over:
            # Before the limit this ends only banned players' games, which must not be resumed on
            # a board that has become public.
            lifecycle.expire_overdue(games, race.closes_at)
            lifecycle.end_secrecy(games, now)
            race.is_over = True
            race.save(update_fields=["is_over"])


def end_overdue(races: QuerySet[Race], now: datetime) -> None:
    for race in races.filter(is_over=False, starts_at__isnull=False, closes_at__lte=now):
        end_if_due(race, now)


def game_of(race: Race, player_id: int | None) -> Game | None:
    if player_id is None or race.starts_at is None:
        return None
    return Game.objects.filter(racer__race=race, player_id=player_id).first()


def rematch(race: Race, player: Player, now: datetime) -> Race:
    """The one race that follows this one. Whoever asks first is its host."""
    game = game_of(race, player.pk)
    if game is None or game.is_in_progress:
        text = _("A rematch is for this race's players, once their run is over.")
        raise Refusal("no-rematch", text)
    with transaction.atomic():
        lobbies.lock(race)
        following = rematch_of(race, now)
        if following is None:
            following = race.rematch = lobbies.create(player, race.level, now)
            race.save(update_fields=["rematch"])
    return following


def rematch_of(race: Race, now: datetime) -> Race | None:
    following = race.rematch
    return following if following and following.phase(now) is not Phase.EXPIRED else None


def _starters(race: Race, host: Player, now: datetime) -> list[Racer]:
    lobbies.check_open(race, now)
    racers = lobbies.racers_for_host(race, host, now)
    if len(racers) < limits.FEWEST_RACERS:
        text = _("A race needs at least %(fewest)d players. Send its link to a friend.")
        raise Refusal("too-few", text % {"fewest": limits.FEWEST_RACERS})
    # A ban that was lifted can have put a player back into a full lobby.
    return racers[: limits.MOST_RACERS]
