"""Lessons from a player's own games: the losses that had a safe move on offer."""

from collections import Counter
from datetime import datetime
from random import SystemRandom
from typing import Any

from django.db import transaction

from accounts.models import Player
from games import visibility
from games.engine import Board, Minefield
from games.lessons import drills
from games.lessons.course import LESSONS
from games.lessons.models import Loss
from games.models import Game, State
from games.visibility import Sight

LATEST = 30
# Looking for one safe tile among more than this is a chore rather than a drill.
MOST_TILES = 1000


def latest(player: Player | None, now: datetime) -> list[Game]:
    """The player's last losses, newest first, without any that is still secret."""
    if player is None:
        return []
    lost = Game.objects.on_record().filter(player=player, status=State.LOST)
    return [
        game
        for game in lost.select_related("loss").order_by("-pk")[:LATEST]
        if game.grid.size <= MOST_TILES
        and visibility.sight(game, player.pk, now) is Sight.EVERYTHING
    ]


def unexamined(games: list[Game]) -> list[Game]:
    return [game for game in games if not hasattr(game, "loss")]


def with_drills(games: list[Game]) -> list[Loss]:
    return [game.loss for game in games if hasattr(game, "loss") and game.loss.tiles]


def store(game: Game, tiles: str, pattern: str) -> None:
    with transaction.atomic():
        # The player may have been deleted while the worker was at it.
        if Game.objects.filter(pk=game.pk).select_for_update(no_key=True):
            Loss.objects.get_or_create(pk=game.pk, defaults={"tiles": tiles, "pattern": pattern})


def summary(games: list[Game]) -> dict[str, Any]:
    """For games/lessons/own_games.html. Of patterns that cost as much, the latest is named."""
    found = with_drills(games)
    costs = Counter(loss.pattern for loss in found if loss.pattern in LESSONS)
    slug, cost = next(iter(costs.most_common(1)), ("", 0))
    solved = sum(loss.solved for loss in found)
    return {
        "losses": len(games),
        "is_examining": bool(unexamined(games)),
        "avoidable": len(found),
        "waiting": len(found) - solved,
        "solved": solved,
        "costliest": LESSONS.get(slug),
        "cost": cost,
    }


def next_drill(games: list[Game], after: Game | None) -> tuple[Board, Loss] | None:
    """The unsolved come first, and each has its turn."""
    found = with_drills(games)
    last = after.exercise.loss_id if after else None
    start = next((at + 1 for at, loss in enumerate(found) if loss.pk == last), 0)
    loss = min(found[start:] + found[:start], key=lambda each: each.solved, default=None)
    if loss is None:
        return None
    game = loss.game
    board = Board(game.position._replace(tiles=loss.tiles), Minefield(game.grid, game.mines))
    # The coach has ticked the answer on the lost game, and perhaps on the last drill.
    seen = (game.mines, after.mines) if after else (game.mines,)
    return drills.turned(board, SystemRandom(), unlike=seen), loss
