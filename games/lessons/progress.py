"""A player's boards and progress."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.export import batches, fields
from accounts.models import Player
from games import lifecycle, storage
from games.engine import Board, Minefield
from games.kinds import Kind
from games.lessons.course import BOARDS_TO_FINISH, LESSONS
from games.lessons.credit import Credit
from games.lessons.models import Exercise, Loss, Progress
from games.models import Game, GameQuerySet, LessonSlug

OWN_GAMES = "your-games"


def current_board(player: Player | None, topic: str) -> Game | None:
    """It comes with its `exercise`."""
    if player is None:
        return None
    return _boards(player, topic).select_related("exercise").order_by("pk").last()


def replace_board(
    player: Player,
    old: Game | None,
    topic: str,
    board: Board,
    loss: Loss | None = None,
    credit: str = Credit.OPEN,
) -> None:
    """Does nothing if another request has replaced `old` already."""
    with transaction.atomic():
        storage.lock_player(player.pk)
        boards = _boards(player, topic)
        if max(boards.select_for_update(), key=lambda game: game.pk, default=old) == old:
            boards.delete()
            game = lifecycle.start_from_position(
                player.pk,
                Kind.LESSON,
                board.minefield,
                board.position,
                timezone.now(),
                origin=loss.game if loss else LessonSlug(topic),
            )
            Exercise.objects.create(game=game, topic=topic, loss=loss, credit=credit)


def start_again(player: Player, old: Game) -> None:
    """The same board from its start. One that has ended has shown its mines."""
    exercise = old.exercise
    board = Board(old.position._replace(tiles=old.start_tiles), Minefield(old.grid, old.mines))
    credit = exercise.credit if old.is_in_progress else Credit.MINES_SEEN
    replace_board(player, old, exercise.topic, board, exercise.loss, credit)


def _boards(player: Player, topic: str) -> GameQuerySet:
    return Game.objects.filter(player=player, kind=Kind.LESSON, exercise__topic=topic)


def boards_cleared(player: Player | None) -> dict[str, int]:
    """For every lesson, in order."""
    stored = dict(player.lessons.values_list("lesson", "boards")) if player else {}
    return {slug: stored.get(slug, 0) for slug in LESSONS}


def settle(game: Game, credit: Credit) -> None:
    """Store a board's credit and count the board, unless its credit was decided before."""
    if credit is Credit.OPEN or game.exercise.credit != Credit.OPEN:
        return
    with transaction.atomic():
        storage.lock_player(game.player_id)
        if not (exercise := _exercise_of(game).first()):
            return
        if exercise.credit == Credit.OPEN:
            exercise.credit = credit
            exercise.save()
            if credit is Credit.EARNED and exercise.topic == OWN_GAMES:
                Loss.objects.filter(drills=exercise).update(solved=True)
            elif credit is Credit.EARNED:
                _add(game.player_id, exercise.topic, game.finished_at, boards=1)
        game.exercise = exercise


@transaction.atomic
def count_hint(game: Game, move: int) -> None:
    """Asking again before the same move is the same hint."""
    storage.lock_player(game.player_id)
    if _exercise_of(game).filter(hinted_move__lt=move).update(hinted_move=move):
        _add(game.player_id, game.exercise.topic, hints=1)


@transaction.atomic
def count_mistake(game: Game, move: int) -> None:
    storage.lock_player(game.player_id)
    if _exercise_of(game).filter(mistaken_move__lt=move).update(mistaken_move=move):
        _add(game.player_id, game.exercise.topic, mistakes=1)


def _exercise_of(game: Game) -> QuerySet[Exercise]:
    """Meanwhile the board may have been replaced, or have gone to an account with its guest."""
    return Exercise.objects.filter(game=game, game__player=game.player_id)


def _add(player_id: int, lesson: str, at: datetime | None = None, **counts: int) -> None:
    """`at` is when these boards were cleared."""
    row, _ = Progress.objects.get_or_create(player_id=player_id, lesson=lesson)
    stored = Progress.objects.filter(pk=row.pk)
    stored.update(**{name: F(name) + count for name, count in counts.items()})
    if row.boards < BOARDS_TO_FINISH:
        stored.filter(boards__gte=BOARDS_TO_FINISH).update(finished_at=at or timezone.now())


def merge(guest: Player, account: Player) -> None:
    """What was found in the guest's losses goes with the games."""
    for row in guest.lessons.all():
        counts = {"boards": row.boards, "hints": row.hints, "mistakes": row.mistakes}
        _add(account.pk, row.lesson, row.finished_at, **counts)
        row.delete()


def export_lessons(player: Player, now: datetime) -> list[dict[str, Any]]:
    stored = {row.lesson: row for row in player.lessons.all()}
    return [
        {
            "lesson": row.lesson,
            "boards_cleared": row.boards,
            "finished": row.boards >= BOARDS_TO_FINISH,
            **fields(row, ("finished_at", "hints", "mistakes")),
        }
        for row in filter(None, map(stored.get, LESSONS))
    ]


def export_losses(player: Player, now: datetime) -> Iterator[list[dict[str, Any]]]:
    for losses in batches(Loss.objects.filter(game__player=player).exclude(tiles="")):
        yield [
            {"game": game, "pattern": pattern, "solved": solved}
            for game, pattern, solved in losses.values_list("game__public_id", "pattern", "solved")
        ]
