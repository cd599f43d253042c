"""Storing a round's result when it ends. After that only a moderator's decision changes it."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from accounts import plain_sql
from contests.rooms import scoring
from contests.rooms.models import Round, Run
from games import engine
from games.models import Game, State
from leaderboard.models import Score, Standing
from leaderboard.results import judging

# What `effort` reads of a run.
MEASURED = ("game__status", "game__time_ms", "game__tiles", "game__score__standing")
# Everyone's moves wait for this, and `bulk_update` takes longer to build than all of it to run.
_PLACE = f"""
    UPDATE {Run._meta.db_table}
    SET progress = %s, time_ms = %s, took_part = %s, place = %s, points = %s WHERE id = %s
"""


def effort(played: Round, run: Mapping[str, Any]) -> scoring.Effort:
    """Progress counts from the opening that everyone is given: on Easy, often most of the board."""
    level = engine.LEVELS[played.level]
    opened = engine.Position(level.grid, level.mines, run["game__tiles"]).progress
    return scoring.Effort(
        time_ms=run["game__time_ms"] if run["game__status"] == State.WON else None,
        progress=max(opened - played.opening, 0) / (1 - played.opening),
        is_ranked=_is_ranked(played, run["game__score__standing"]),
    )


def store(played: Round) -> None:
    """Call it in the transaction that ends the round, once its games have ended."""
    judging.judge_among(Game.objects.filter(run__round=played))
    # A moderator who decides just now either comes first, or finds the round over.
    list(Score.objects.filter(game__in=played.runs.values("game")).select_for_update(no_key=True))
    taking_part = set(played.runs.taking_part().values_list("pk", flat=True))
    runs = played.runs.exclude(game=None).values("pk", *MEASURED)
    _place(
        {
            run["pk"]: effort(played, run)._replace(took_part=run["pk"] in taking_part)
            for run in runs
        }
    )


def follow_decision(game: Game) -> None:
    """Place a finished round's runs again, if this game's win has gained or lost its rank."""
    own = Run.objects.filter(game=game, round__is_over=True).select_related("round__room").first()
    if own is None:
        return
    standing = Score.objects.filter(game=game).values_list("standing", flat=True).first()
    is_ranked = _is_ranked(own.round, standing)
    if is_ranked == (own.place is not None):
        return
    with transaction.atomic():
        efforts = {
            run.pk: scoring.Effort(run.time_ms, run.progress, run.place is not None, run.took_part)
            for run in own.round.runs.select_for_update().order_by("pk")
        }
        _place(efforts | {own.pk: efforts[own.pk]._replace(is_ranked=is_ranked)})


def _is_ranked(played: Round, standing: str | None) -> bool:
    """A guest's win has no score, and so no standing."""
    if standing == Standing.HELD:
        return played.room.rules.ranks_held_wins
    return standing != Standing.HIDDEN


def _place(efforts: dict[int, scoring.Effort]) -> None:
    """`efforts` are those of one round, by their runs' ids."""
    places = scoring.places(list(efforts.values()))
    for (pk, each), place in zip(efforts.items(), places, strict=True):
        figures = [each.progress, each.time_ms, each.took_part, place, scoring.points(each, place)]
        plain_sql.changes_a_row(_PLACE, [*figures, pk])
