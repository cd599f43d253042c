"""Making a move: the one place where the engine's result is stored."""

from datetime import datetime

from django.db import transaction

from games import engine, limits, refusals, storage
from games.engine import Action, Look, Minefield, Status
from games.models import Game, Kind, State
from games.signals import contest_progressed, game_finished


def is_resend(game: Game, number: int, action: Action, tile: int) -> bool:
    return (
        number <= game.move_count
        and tile < game.grid.size
        and game.moves.filter(number=number, action=action, tile=tile).exists()
    )


def check_move(game: Game, number: int, tile: int, at: datetime) -> None:
    """Raise the Refusal, if any, of the move with this number."""
    if game.status == State.ABANDONED:
        raise refusals.unknown_game()
    if game.status == State.EXPIRED or game.is_overdue(at):
        raise refusals.out_of_time()
    if not game.is_in_progress:
        raise refusals.game_over()
    if game.is_counting_down(at):
        raise refusals.not_started()
    if game.paused_at:
        raise refusals.paused()
    if tile >= len(game.tiles):
        raise refusals.off_the_board()
    if number != game.move_count + 1:
        raise refusals.out_of_turn()
    if number > (most := limits.MOVES_PER_TILE * len(game.tiles)):
        raise refusals.too_many_moves(most)


def needs_mines(game: Game, action: Action, tile: int) -> bool:
    return not game.mines and engine.starts_game(game.position, action, tile)


def make_move(
    game: Game, action: Action, tile: int, at: datetime, dealt: Minefield | None = None
) -> None:
    """Commit the next move, which has passed `check_move`, and bring `game` up to date.

    A move that `needs_mines` brings them as `dealt`, and starts the clock at `at`.
    """
    before = game.position
    after = engine.play(before, dealt or game.minefield, action, tile)
    status = after.status
    flagged = game.flagged or (action == Action.FLAG and after.tiles[tile] == Look.FLAG)
    move = (action.value, tile, after.tiles, game.clock_ms(at), flagged)
    if dealt is None and status == Status.PLAYING:
        storage.append_move(game, *move)
        if game.kind != Kind.SOLO and action != Action.FLAG and after != before:
            contest_progressed.send_robust(Game, game=game)
        return
    with transaction.atomic():
        storage.append_move(game, *move)
        if dealt is not None:
            storage.change(
                game, mines=dealt.layout, bbbv=dealt.bbbv, started_at=at, status=State.PLAYING
            )
        if status != Status.PLAYING:
            storage.change(game, status=status.value, finished_at=at)
            game_finished.send(Game, game=game)
