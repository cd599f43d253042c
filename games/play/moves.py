"""Making a move: the one place where the engine's result is stored."""

from contextlib import nullcontext
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games import clock, engine, limits, refusals, storage
from games.engine import Action, Look, Minefield, Position, Status
from games.models import Game, State
from games.refusals import Refusal
from games.signals import contest_progressed, game_finished


def is_resend(game: Game, number: int, action: Action, tile: int) -> bool:
    if number > game.own_move_count or tile >= game.grid.size:
        return False
    if game.seat is None:
        return game.moves.filter(number=number, action=action, tile=tile).exists()
    # Its action is stored as what came of it, which may be another.
    return game.moves.filter(author=game.seat, author_number=number, tile=tile).exists()


def check_move(game: Game, number: int, tile: int, at: datetime) -> None:
    """Raise the Refusal, if any, of the move with this number."""
    if game.status == State.ABANDONED:
        raise refusals.unknown_game()
    if game.status == State.EXPIRED or game.is_overdue(at):
        raise Refusal("out-of-time", _("The time for this game has run out."))
    if not game.is_in_progress:
        raise refusals.game_over()
    if game.is_counting_down(at):
        raise refusals.not_started()
    if game.paused_at:
        raise refusals.paused()
    if tile >= len(game.tiles):
        raise Refusal("off-board", _("That tile is not on the board."))
    if number != game.own_move_count + 1:
        text = _("This page was out of step with the game, perhaps because of another tab.")
        raise Refusal("out-of-turn", text)
    if game.freeze_left_ms(at):
        raise refusals.frozen()
    if game.move_count >= (most := limits.MOVES_PER_TILE * len(game.tiles)):
        text = _("This game has reached its limit of %(most)d moves. Start a new one.")
        raise Refusal("move-limit", text % {"most": most})


def needs_mines(game: Game, action: Action, tile: int) -> bool:
    return not game.mines and engine.starts_game(game.position, action, tile)


def make_shared_move(
    game: Game, meant: list[tuple[Action, int]], at: datetime, dealt: Minefield | None
) -> None:
    """Store a participant's next move as the ordinary moves that it `meant`: all, or none."""
    first, *others = meant
    with transaction.atomic() if others else nullcontext():
        make_move(game, *first, at, dealt, game.own_move_count + 1)
        for action, tile in others:
            if game.is_in_progress and game.tiles[tile] == Look.HIDDEN:
                make_move(game, action, tile, at)


def make_move(
    game: Game,
    action: Action,
    tile: int,
    at: datetime,
    dealt: Minefield | None = None,
    own_number: int | None = None,
) -> None:
    """Store the next move, which has passed `check_move`, and bring `game` up to date.

    A move that `needs_mines` brings them as `dealt`, and starts the clock at `at`.
    """
    before = game.position
    after = engine.play(before, dealt or game.minefield, action, tile, game.lives)
    fields: dict[str, object] = {"tiles": after.tiles, "time_ms": (ms := game.clock_ms(at))}
    if game.lives > 1 and after.mines_hit > game.mines_hit:
        fields["mines_hit"] = after.mines_hit
        if not game.is_shared:
            fields["frozen_until_ms"] = ms + engine.freeze_ms(before, after)
    if game.seat is not None:
        fields["teamwork"] = _teamwork(game, game.seat, action, tile, after, own_number)
    if action == Action.FLAG and after.tiles[tile] == Look.FLAG:
        fields["flagged"] = True
    if dealt:
        fields |= {"mines": dealt.layout, "bbbv": dealt.bbbv}
        fields |= {"started_at": at, "status": State.PLAYING}
        fields |= {"started_on": clock.MACHINE, "clock_offset_ms": clock.offset_ms()}
    if (status := after.status) == Status.PLAYING:
        is_stored = storage.append_move(game, action, tile, fields, own_number)
        has_progressed = game.traits.is_followed and action != Action.FLAG and after != before
        if is_stored and (has_progressed or "mines_hit" in fields):
            contest_progressed.send_robust(Game, game=game)
    else:
        with transaction.atomic(savepoint=False):
            fields |= {"status": status.value, "finished_at": at}
            if is_stored := storage.append_move(game, action, tile, fields, own_number):
                game_finished.send(Game, game=game)
    # Raised outside the transaction, which may hold other players' moves.
    if not is_stored:
        raise storage.StaleGame


def _teamwork(
    game: Game, seat: int, action: Action, tile: int, after: Position, own_number: int | None
) -> dict[str, Any]:
    """The game's, with this move in its author's share."""
    share, before = game.share_of(seat), game.position
    if own_number:
        share = share._replace(moves=own_number, last_tile=tile)
    if action == Action.FLAG:
        share = share._replace(flags=share.flags + (after.tiles[tile] == Look.FLAG))
    else:
        share = share._replace(
            opened=share.opened + after.opened - before.opened,
            mines_hit=share.mines_hit + after.mines_hit - before.mines_hit,
        )
    return {"key": game.team_key, "shares": game.shares | {str(seat): share}}
