"""How games begin, pause and end, other than by a move."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts import plain_sql
from accounts.models import Player
from games import clock, engine, limits, refusals, storage
from games.choice import Choice, remember
from games.kinds import Kind, Page
from games.models import MILLISECOND, Game, GameQuerySet, Mode, Move, Origin, State, origin_text
from games.refusals import Refusal
from games.signals import game_finished

# An unfinished game that lies further back among its player's games than this is not resumed.
_RESUMED_WITHIN = 100
# One query reads them, and others' moves wait until all are written.
_STOPPED_TOGETHER = 50


class Seen(NamedTuple):
    """The game that a page showed when its player gave a command, and how many of its moves."""

    handle: str
    move_count: int

    def lacks_moves_of(self, game: Game) -> bool:
        return game.move_count > (self.move_count if game.handle == self.handle else 0)


def start_solo_game(
    player_id: int, choice: Choice, handle: str, now: datetime, seen: Seen | None = None
) -> Game | None:
    """Replace the player's solo game and give the new one, or None if that was done already."""
    with transaction.atomic(savepoint=False):
        # The lock makes two requests of one player take turns.
        last_choice = storage.lock_player(player_id)
        previous = storage.latest_solo_game(player_id, lock=True)
        if _supersedes(previous, handle) or storage.read_game(player_id, handle):
            return None
        unfinished = previous if previous and previous.is_in_progress else None
        if not (unfinished and seen and seen.lacks_moves_of(unfinished)):
            if unfinished:
                abandon(unfinished, now)
            game = unplayed_game(player_id, choice.level, now)
            game.handle, game.mode = handle, choice.mode
            game.ranked = choice.level.slug in engine.LEVELS
            plain_sql.insert(game)
            remember(player_id, last_choice, choice)
            return game
    # Inside the block, this would undo the commands before it.
    raise refusals.not_replaced()


def start_contest_game(
    player: Player,
    kind: Kind,
    level: engine.Level,
    minefield: engine.Minefield,
    first_tile: int,
    *,
    now: datetime,
    starts_at: datetime,
    deadline: datetime | None = None,
    secret_until: datetime | None = None,
    mode: str = Mode.NO_GUESS,
    origin: Origin | None = None,
    lives: int = 1,
) -> Game:
    """An unranked game on given mines, with `first_tile` open and the clock set to `starts_at`."""
    game = unplayed_game(player.pk, level, now)
    game.kind, game.mode, game.status, game.origin = kind, mode, State.PLAYING, origin_text(origin)
    game.mines, game.bbbv, game.lives = minefield.layout, minefield.bbbv, lives
    game.tiles = engine.play(game.position, minefield, engine.Action.REVEAL, first_tile).tiles
    game.move_count, game.started_on, game.clock_offset_ms = 1, clock.MACHINE, clock.offset_ms()
    game.started_at, game.deadline, game.secret_until = starts_at, deadline, secret_until
    with transaction.atomic():
        game.save()
        Move.objects.create(game=game, number=1, action="reveal", tile=first_tile, ms=0)
    return game


def start_from_position(
    player_id: int,
    kind: Kind,
    minefield: engine.Minefield,
    position: engine.Position,
    now: datetime,
    *,
    origin: Origin | None = None,
    level: str = engine.CUSTOM,
    mode: str = Mode.CLASSIC,
    secret_until: datetime | None = None,
) -> Game:
    """A private game on given mines, of any size, that goes on from `position`.

    The player's solo game is left as it is. An unfinished game of the same `origin` is given back
    instead of a new one, so that asking twice does no harm. Past the limit on new games, this
    raises a Refusal. A page shows the game by extending games/game.html with `page_context`.
    """
    with transaction.atomic():
        storage.lock_player(player_id)
        if origin and (begun := unfinished_game(player_id, kind, origin)):
            return begun
        check_new_game_rate(player_id, now)
        rules = engine.Level(level, position.grid, position.mine_count)
        game = unplayed_game(player_id, rules, now)
        game.kind, game.mode, game.status, game.practice = kind, mode, State.PLAYING, True
        game.mines, game.bbbv = minefield.layout, minefield.bbbv
        game.tiles = game.start_tiles = position.tiles
        game.origin, game.secret_until = origin_text(origin), secret_until
        game.started_at, game.started_on = now, clock.MACHINE
        game.clock_offset_ms = clock.offset_ms()
        game.save()
    return game


def unfinished_game(player_id: int, kind: Kind, origin: Origin) -> Game | None:
    played = Game.objects.filter(player_id=player_id).exclude(kind=Kind.IMPORTED)
    latest = played.order_by("-pk")[:_RESUMED_WITHIN]
    unfinished = Game.objects.filter(pk__in=latest.values("pk")).in_progress()
    return unfinished.filter(kind=kind).made_from(origin).first()


def check_new_game_rate(player_id: int, now: datetime) -> None:
    if limits.spend_new_game(player_id, now.timestamp()):
        text = _("The limit is %(rate)d new games a second. Ask again in a moment.")
        raise Refusal("game-rate", text % {"rate": limits.NEW_GAMES.per_second})


def abandon(game: Game, now: datetime) -> None:
    """Give up a game in progress. One in which nothing was revealed leaves no trace."""
    with transaction.atomic(savepoint=False):
        if game.status == State.READY:
            storage.delete_unstarted(game)
        else:
            storage.change(game, status=State.ABANDONED, finished_at=now, paused_at=None)
            game_finished.send(Game, game=game)


def expire_overdue(games: GameQuerySet, now: datetime) -> None:
    """End those of `games` whose deadline has passed."""
    stop(games.filter(deadline__lte=now), now)


def stop(games: GameQuerySet, now: datetime) -> None:
    """End those of `games` that are in progress: now, or at their deadline if that is past."""
    pks = list(games.in_progress().order_by("pk").values_list("pk", flat=True))
    for first in range(0, len(pks), _STOPPED_TOGETHER):
        some = Game.objects.in_progress().filter(pk__in=pks[first : first + _STOPPED_TOGETHER])
        with transaction.atomic():
            for game in some.select_for_update().order_by("pk"):
                own_now = game.own_time(now)
                end = min(own_now, game.deadline or own_now)
                time_ms = max((end - (game.started_at or end)) // MILLISECOND, game.time_ms)
                storage.change(game, status=State.EXPIRED, finished_at=end, time_ms=time_ms)
                game_finished.send(Game, game=game)


def end_secrecy(games: GameQuerySet, now: datetime) -> None:
    games.filter(secret_until__gt=now).update(secret_until=now, revision=F("revision") + 1)


def make_practice(game: Game) -> None:
    """Take a game out of the rankings, as any aid must before it is given."""
    _check_aids_allowed(game)
    if not game.practice:
        storage.change(game, practice=True, ranked=False)


def set_paused(game: Game, paused: bool, now: datetime, seen: Seen | None = None) -> None:
    _check_aids_allowed(game)
    if paused and not game.practice and seen and seen.lacks_moves_of(game):
        raise refusals.not_paused()
    if paused and not game.paused_at:
        storage.change(game, practice=True, ranked=False, paused_at=game.own_time(now))
    elif game.paused_at and not paused:
        paused_ms = max((game.own_time(now) - game.paused_at) // MILLISECOND, 0)
        storage.change(game, paused_at=None, paused_ms=game.paused_ms + paused_ms)


def _check_aids_allowed(game: Game) -> None:
    if game.traits.page is Page.CONTEST:
        raise refusals.no_aids()
    if game.status == State.READY:
        raise refusals.not_started()
    if game.status != State.PLAYING:
        raise refusals.game_over()


def unplayed_game(player_id: int, level: engine.Level, now: datetime) -> Game:
    return Game(
        player_id=player_id,
        level=level.slug,
        width=level.grid.width,
        height=level.grid.height,
        mine_count=level.mines,
        tiles=engine.Position.untouched(level.grid, level.mines).tiles,
        created_at=now,
    )


def _supersedes(game: Game | None, handle: str) -> bool:
    """Whether the same page asked for `game` after it asked for `handle`.

    A page names its games "page-1", "page-2" and so on. A late copy of a request whose game was
    since deleted must not replace the newer one.
    """
    if game is None:
        return False
    page, _, count = handle.rpartition("-")
    game_page, _, game_count = game.handle.rpartition("-")
    counted = count.isdigit() and game_count.isdigit()
    return counted and page == game_page and int(count) < int(game_count)
