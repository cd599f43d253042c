"""The context of review.html: a worker's findings on a board, ready to be put in words."""

import json
from collections.abc import Callable
from typing import Any

from asgiref.sync import sync_to_async

from games.analysis import advice, wording
from games.analysis.contexts import mistake_context, suggestion_context
from games.engine import Board, Minefield
from games.lessons import ideas, judging, progress
from games.lessons.course import BOARDS_TO_FINISH, LESSONS, Lesson
from games.lessons.credit import Credit
from games.models import Game, State
from games.replays.access import releasing_connection
from games.replays.recording import Recording
from games.solver import service as solver
from games.solver.pool import Pool


def lesson_context(lesson: Lesson, boards: int) -> dict[str, Any]:
    return {
        "lesson": lesson,
        "number": list(LESSONS).index(lesson.slug) + 1,
        "cleared": min(boards, BOARDS_TO_FINISH),
        "needed": BOARDS_TO_FINISH,
        "dots": [boards > each for each in range(BOARDS_TO_FINISH)],
        "is_finished": boards >= BOARDS_TO_FINISH,
    }


async def review(game: Game, lesson: Lesson | None, since: int) -> dict[str, Any]:
    recording = await _recording(game)
    found = await _judge(game, lesson, recording, since)
    context: dict[str, Any] = {
        "lesson": lesson,
        "is_won": game.status == State.WON,
        "has_begun_safely": lesson is None and found.began_safely,
    }
    if found.mistake:
        context |= mistake_context(game, game.move_count, found.mistake)
    elif found.flag:
        context |= {"flag": found.flag, "flag_place": wording.place(game.grid, found.flag.tile)}
        context |= suggestion_context(game, game.position, found.flag)
    if lesson and lesson.counts_clicks:
        context |= await _planned(game, Board(recording.start, recording.minefield))
    if lesson and game.status == State.WON:
        cleared = await sync_to_async(lambda: progress.boards_cleared(game.player))()
        context |= lesson_context(lesson, cleared[lesson.slug])
    return context


async def catch_up(game: Game, lesson: Lesson | None) -> None:
    """Give the credit for moves whose review was never asked for, as when a page was closed."""
    if game.move_count and game.exercise.credit == Credit.OPEN:
        await _judge(game, lesson, await _recording(game), since=0)


async def hint(game: Game, lesson: Lesson | None) -> dict[str, Any]:
    context = await _find_hint(game, lesson)
    if lesson:
        await _count(progress.count_hint, game, game.move_count + 1)
    return context | {"is_hint": True}


async def _find_hint(game: Game, lesson: Lesson | None) -> dict[str, Any]:
    if lesson and lesson.counts_clicks:
        planned = await _planned(game, Board(game.position, Minefield(game.grid, game.mines)))
        if planned["plan"].chords:
            return planned
    best = await solver.run(_pool(lesson), game.player_id, advice.hint, game.position, 0)
    # A drill asks for one safe tile, which is what a hint gives.
    if lesson is None:
        await catch_up(game, lesson)
        await _settle(game, Credit.ANSWER_SEEN)
    return suggestion_context(game, game.position, best)


async def _judge(
    game: Game, lesson: Lesson | None, recording: Recording, since: int
) -> judging.Review:
    found = await solver.run(_pool(lesson), game.player_id, judging.review, recording, since)
    if lesson:
        await _settle(game, judging.credit_of_lesson(recording, lesson.slug, found))
        if found.wrong_move:
            await _count(progress.count_mistake, game, found.wrong_move)
    else:
        await _settle(game, judging.credit_of_drill(found))
    return found


def _pool(lesson: Lesson | None) -> Pool:
    """A drill's board is a whole game's, whose odds can take long."""
    return solver.LESSONS if lesson else solver.ODDS


async def _planned(game: Game, board: Board) -> dict[str, Any]:
    plan = await solver.run(solver.LESSONS, game.player_id, ideas.shortest_plan, board)
    marks = {"reason": dict.fromkeys(plan.chords, ""), "proven": dict.fromkeys(plan.flags, "mine")}
    return {
        "plan": plan,
        "plan_marks": json.dumps(marks),
        "plan_flags": [wording.place(game.grid, tile) for tile in sorted(plan.flags)],
        "plan_chords": [wording.place(game.grid, tile) for tile in plan.chords],
    }


@sync_to_async
@releasing_connection()
def _settle(game: Game, credit: Credit) -> None:
    progress.settle(game, credit)


@sync_to_async
@releasing_connection()
def _count(count: Callable[[Game, int], None], game: Game, move: int) -> None:
    count(game, move)


@sync_to_async
@releasing_connection()
def _recording(game: Game) -> Recording:
    """Without any move that was made after the game was read."""
    moves = game.moves.filter(number__lte=game.move_count).order_by("number")
    made = list(moves.values_list("action", "tile", "ms"))
    return Recording(Minefield(game.grid, game.mines), made, game.start_tiles)
