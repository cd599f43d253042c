"""One uploaded file becomes one game, or a Refusal that says why not."""

import hashlib
from datetime import UTC, datetime
from typing import NamedTuple

from asgiref.sync import sync_to_async
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Count, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games import engine, lifecycle, refusals, storage
from games.imports import formats, reading
from games.imports.formats import Format
from games.imports.reading import Flaw, Played
from games.kinds import Kind
from games.models import Game, GameQuerySet
from games.refusals import Refusal
from games.replays.access import releasing_connection
from games.solver.pool import Busy
from games.solver.service import IMPORTS
from games.solver.worker import Crashed, TimedOut

# No program recorded replays before this, so an earlier date is a missing one.
_EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)


class Imported(NamedTuple):
    game: Game
    is_new: bool


def games_of(player_id: int) -> GameQuerySet:
    return Game.objects.filter(player=player_id, kind=Kind.IMPORTED)


async def import_file(player_id: int, file: "UploadedFile[bytes]") -> Imported:
    if (kind := formats.format_of(file.name or "")) is None:
        raise Refusal("foreign", _("Only .avf, .rmv, .evf and .mvf replays can be imported."))
    data = await sync_to_async(file.read)(formats.MOST_BYTES + 1)
    if len(data) > formats.MOST_BYTES:
        raise too_large()
    if not data:
        raise Refusal("empty", _("This file is empty."))
    if not kind.opens(data):
        text = _("This is not a replay of %(program)s, although its name ends like one.")
        raise Refusal("foreign", text % {"program": kind.program})
    # A player has one game for each handle, so the same file twice is one game.
    handle = f"file.{hashlib.sha256(data).hexdigest():.27}"
    if known := await _known(player_id, handle):
        return Imported(known, is_new=False)
    played = await _read(player_id, kind, data)
    return await _store(_game(player_id, handle, kind, played, timezone.now()), played)


def too_large() -> Refusal:
    text = _("This file is too large: the limit is %(size)d MiB.")
    return Refusal("too-large", text % {"size": formats.MOST_BYTES // 2**20})


@sync_to_async
@releasing_connection()
def _known(player_id: int, handle: str) -> Game | None:
    return storage.read_game(player_id, handle)


async def _read(player_id: int, kind: Format, data: bytes) -> Played:
    try:
        with IMPORTS.admit(player_id) as deadline:
            found = await IMPORTS.call(player_id, deadline, reading.read, kind, data)
    except Busy:
        text = _("Too many files are being read just now. Please try again in a moment.")
        raise Refusal("busy", text) from None
    except TimedOut:
        text = _("This file could not be read within the limit of %(seconds)g seconds.")
        raise Refusal("too-slow", text % {"seconds": IMPORTS.seconds}) from None
    except Crashed:
        text = _("This file is cut short or damaged, or from an unknown version of %(program)s.")
        raise Refusal("damaged", text % {"program": kind.program}) from None
    if isinstance(found, Flaw):
        raise Refusal("unplayable", _explain(found))
    return found


def _explain(flaw: Flaw) -> str:
    match flaw:
        case Flaw.BOARD_SIZE:
            text = _("Only boards of %(least)d to %(most)d tiles each way can be imported.")
            return text % {"least": engine.MIN_SIDE, "most": engine.MAX_SIDE}
        case Flaw.TOO_LONG:
            text = _("This game is too long: the limit is %(most)d moves.")
            return text % {"most": formats.MOST_MOVES}
        case Flaw.UNFINISHED:
            return _("This replay ends before its game is won or lost.")
        case Flaw.OTHER_RESULT:
            return _("By this site’s rules, these clicks do not give the result in the file.")


def _game(player_id: int, handle: str, kind: Format, played: Played, now: datetime) -> Game:
    """It has no `started_at`, because its clock never ran here."""
    game = lifecycle.unplayed_game(player_id, _level(played.end), now)
    game.kind, game.handle, game.origin = Kind.IMPORTED, handle, kind.program
    game.mines, game.bbbv = played.minefield.layout, played.bbbv
    game.status, game.tiles, game.time_ms = played.end.status, played.end.tiles, played.time_ms
    game.move_count, game.is_withheld = len(played.moves), True
    game.flagged = any(action == engine.Action.FLAG for action, *_rest in played.moves)
    is_dated = _EARLIEST.timestamp() < played.ended_at < now.timestamp()
    game.finished_at = datetime.fromtimestamp(played.ended_at, UTC) if is_dated else now
    return game


def _level(position: engine.Position) -> engine.Level:
    """Never Field: elsewhere its safe corner may hold a mine."""
    board = position.grid, position.mine_count
    for level in engine.LEVELS.values():
        if (level.grid, level.mines) == board and not level.never_mined:
            return level
    return engine.Level(engine.CUSTOM, *board)


@sync_to_async
@releasing_connection()
def _store(game: Game, played: Played) -> Imported:
    with transaction.atomic():
        # The lock makes two tabs take turns. The player may have been deleted meanwhile.
        if not Player.objects.select_for_update(no_key=True).filter(pk=game.player_id).exists():
            raise refusals.signed_out()
        if known := storage.read_game(game.player_id, game.handle):
            return Imported(known, is_new=False)
        _check_room(game)
        storage.insert_finished(game, played.moves)
    return Imported(game, is_new=True)


def _check_room(game: Game) -> None:
    kept = games_of(game.player_id).aggregate(games=Count("*"), moves=Sum("move_count", default=0))
    most = {"games": formats.MOST_GAMES_KEPT, "moves": formats.MOST_MOVES_KEPT}
    if kept["games"] >= most["games"] or kept["moves"] + game.move_count > most["moves"]:
        text = _(
            "You can keep %(games)d imported games, with %(moves)d moves in all."
            " Delete some to make room."
        )
        raise Refusal("full", text % most)
