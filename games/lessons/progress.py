"""A player's boards and progress.

A board is a game of the kind LESSON, whose origin is its topic: a lesson's slug, or OWN_GAMES and
the lost game. A cleared board that is played again has REPEATED after its slug, and so is not
counted twice. A player has one board of each topic, which the next replaces.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.export import batches
from accounts.models import Player
from games import lifecycle, storage
from games.engine import Board
from games.lessons.course import BOARDS_TO_FINISH, LESSONS
from games.lessons.models import Loss, Progress
from games.models import Game, GameQuerySet, Kind, State

OWN_GAMES = "your-games"
REPEATED = "repeated"


def current_board(player: Player | None, topic: str) -> Game | None:
    return _boards(player, topic).order_by("pk").last() if player else None


def replace_board(player: Player, old: Game | None, origin: str, board: Board) -> None:
    """Does nothing if another request has replaced `old` already."""
    with transaction.atomic():
        storage.lock_player(player.pk)
        boards = _boards(player, origin.partition(" ")[0])
        if max(boards.select_for_update(), key=lambda game: game.pk, default=old) == old:
            boards.delete()
            lifecycle.start_from_position(
                player.pk,
                Kind.LESSON,
                board.minefield,
                board.position,
                timezone.now(),
                origin=origin,
            )


def _boards(player: Player, topic: str) -> GameQuerySet:
    is_of_topic = Q(origin=topic) | Q(origin__startswith=f"{topic} ")
    return Game.objects.filter(is_of_topic, player=player, kind=Kind.LESSON)


def boards_cleared(player: Player | None) -> dict[str, int]:
    """For every lesson, in order."""
    stored = dict(player.lessons.values_list("lesson", "boards")) if player else {}
    return {slug: stored.get(slug, 0) for slug in LESSONS}


def count_board(game: Game) -> None:
    if game.status == State.WON and game.origin in LESSONS:
        _add(game.player_id, game.origin, 1)


def _add(player_id: int, lesson: str, boards: int) -> None:
    row, _ = Progress.objects.get_or_create(player_id=player_id, lesson=lesson)
    Progress.objects.filter(pk=row.pk).update(boards=F("boards") + boards)


def merge(guest: Player, account: Player) -> None:
    """What was found in the guest's losses goes with the games."""
    for row in guest.lessons.all():
        _add(account.pk, row.lesson, row.boards)
        row.delete()


def export_lessons(player: Player, now: datetime) -> list[dict[str, Any]]:
    return [
        {"lesson": slug, "boards_cleared": boards, "finished": boards >= BOARDS_TO_FINISH}
        for slug, boards in boards_cleared(player).items()
        if boards
    ]


def export_losses(player: Player, now: datetime) -> Iterator[list[dict[str, Any]]]:
    for losses in batches(Loss.objects.filter(game__player=player).exclude(tiles="")):
        yield [
            {"game": game, "pattern": pattern, "solved": solved}
            for game, pattern, solved in losses.values_list("game__public_id", "pattern", "solved")
        ]
