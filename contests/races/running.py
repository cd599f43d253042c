"""A race from its start: the countdown, the end, and the rematch."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import codes, dealing, limits
from contests.models import Phase, Race, Racer
from contests.races import lobbies
from contests.races.signals import race_ended
from games import engine, lifecycle, refusals
from games.models import IN_PROGRESS, MILLISECOND, Game, Kind
from games.refusals import Refusal


def find(typed_code: str, now: datetime) -> Race | None:
    """The race as it stands now. Every reader comes here, so no timer has to outlive a restart."""
    code = codes.read_code(typed_code)
    race = Race.objects.filter(code=code, party_code="").first() if code else None
    if race:
        end_if_due(race, now)
    return race


def start(race: Race, host: Player) -> None:
    _starters(race, host, timezone.now())
    board = dealing.deal(engine.LEVELS[race.level], host.pk)
    with transaction.atomic():
        lobbies.lock(race)
        # Dealing takes a while, in which the lobby may have changed.
        begin(race, _starters(race, host, now := timezone.now()), board, now)


def start_round(
    party_code: str,
    level: str,
    players: Iterable[Player],
    board: dealing.Board,
    now: datetime,
    *,
    lives: int = 1,
) -> Race:
    """A race with no lobby, for any number of players or guests. Its countdown begins now."""
    with transaction.atomic():
        race = Race.objects.create(
            party_code=party_code, level=level, created_at=now, closes_at=now
        )
        racers = [Racer(race=race, player=player, seen_at=now) for player in players]
        begin(race, Racer.objects.bulk_create(racers), board, now, lives=lives)
    return race


def begin(
    race: Race, racers: list[Racer], board: dealing.Board, now: datetime, *, lives: int = 1
) -> None:
    """Give `racers` their games and drop the race's other players. Its row must be locked."""
    race.starts_at = now + limits.COUNTDOWN
    race.closes_at = race.starts_at + race.time_limit
    for racer in racers:
        racer.game = lifecycle.start_contest_game(
            racer.player,
            Kind.RACE,
            engine.LEVELS[race.level],
            *board,
            now=now,
            starts_at=race.starts_at,
            deadline=race.closes_at,
            secret_until=race.closes_at,
            lives=lives,
        )
    Racer.objects.bulk_update(racers, ["game"])
    race.racers.filter(game=None).delete()
    race.save(update_fields=["starts_at", "closes_at"])


def ends_at(race: Race) -> datetime:
    """When a running race ends if nobody moves again; in the past, if nobody is playing.

    That is its time limit, unless somebody's run is over: nobody should wait for idle players.
    """
    if race.party_code:
        return _round_ends_at(race)
    runs = race.racers.taking_part().aggregate(
        last_move_ms=Max("game__time_ms", filter=Q(game__status__in=IN_PROGRESS)),
        last_end=Max("game__finished_at"),
    )
    if runs["last_move_ms"] is None:
        return race.created_at
    if runs["last_end"] is None or race.starts_at is None:
        return race.closes_at
    idle_at: datetime = race.starts_at + runs["last_move_ms"] * MILLISECOND + limits.IDLE_RUN
    warned_at: datetime = runs["last_end"] + limits.IDLE_WARNING
    return min(max(idle_at, warned_at), race.closes_at)


def _round_ends_at(race: Race) -> datetime:
    """A party leaves idle players to its host, who can see whether the Wi-Fi is down."""
    playing = race.racers.filter(game__status__in=IN_PROGRESS)
    if playing.taking_part().exists():
        return race.closes_at
    # A host who has removed the last player by mistake has a moment to undo it.
    removed_at = playing.filter(is_removed=True).aggregate(last=Max("seen_at"))["last"]
    return min(removed_at + limits.UNDO_TIME, race.closes_at) if removed_at else race.created_at


def end_if_due(race: Race, now: datetime) -> None:
    if race.phase(now) is Phase.RUNNING and now >= ends_at(race):
        end(race, now)


def end(race: Race, now: datetime) -> None:
    """End a running race. The runs that are still going keep their progress."""
    with transaction.atomic():
        lobbies.lock(race)
        if race.phase(now) is Phase.RUNNING:
            games = Game.objects.filter(racer__race=race)
            # A banned player's too, which must not be resumed on a board that has become public.
            lifecycle.stop(games, now)
            lifecycle.end_secrecy(games, now)
            race.is_over = True
            race.save(update_fields=["is_over"])
            race_ended.send(Race, race=race)


def give_up(race: Race, player: Player, now: datetime) -> None:
    """End the player's run, which keeps its progress. Nothing happens if it is over already."""
    with transaction.atomic():
        lobbies.lock(race)
        games = Game.objects.filter(racer__race=race, player=player)
        if game := games.in_progress().first():
            if game.is_counting_down(now):
                raise refusals.not_started()
            race.racers.filter(player=player).update(gave_up=True)
            lifecycle.stop(games, now)


def end_overdue(races: QuerySet[Race], now: datetime) -> None:
    for race in races.filter(is_over=False, starts_at__isnull=False, closes_at__lte=now):
        end_if_due(race, now)


def game_of(race: Race, player_id: int | None) -> Game | None:
    if player_id is None or race.starts_at is None:
        return None
    return Game.objects.filter(racer__race=race, player_id=player_id).first()


def rematch(race: Race, player: Player, now: datetime) -> Race:
    """The lobby that follows this race, after any rematches that the player has missed."""
    game = game_of(race, player.pk)
    if game is None or game.is_in_progress:
        text = _("A rematch is for this race's players, once their run is over.")
        raise Refusal("no-rematch", text)
    while True:
        with transaction.atomic():
            lobbies.lock(race)
            following = rematch_of(race, now)
            if following is None:
                following = lobbies.create(player, race.level, now, is_public=race.is_public)
                race.rematch = following
                race.save(update_fields=["rematch"])
        end_if_due(following, now)
        game = game_of(following, player.pk)
        if following.phase(now) is Phase.LOBBY or (game and game.is_in_progress):
            return following
        race = following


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
