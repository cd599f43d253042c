"""What to tell a learner about their moves, and what a loss has to teach. These run in a worker."""

from typing import NamedTuple

from games.analysis import advice, proofs
from games.analysis.advice import Mistake, Suggestion
from games.engine import Action, Board, Look, Status
from games.lessons import drills, ideas
from games.lessons.credit import Credit
from games.replays.recording import Recording, Step
from games.solver import library

# Every move that can open a tile on a lesson's board.
MOST_MOVES_JUDGED = drills.GRID.size


class Review(NamedTuple):
    # A mine that was opened, or a guess that came off although a better move was on offer.
    mistake: Mistake | None = None
    # A flag on a tile that is not a proven mine.
    flag: Suggestion | None = None
    # Whether the first move that opened anything was provably safe.
    began_safely: bool = False
    has_survived: bool = True
    # The number of the move that the mistake or the flag was, or 0.
    wrong_move: int = 0


def review(recording: Recording, since: int) -> Review:
    """The latest wrong move after number `since`. On a cleared board, the latest of all."""
    steps = list(recording.steps())
    opening = [step for step in steps if step.aimed_at()]
    began_safely = bool(opening) and opening[0].aimed_at() <= set(
        ideas.provably_safe(opening[0].before)
    )
    now = steps[-1].after if steps else recording.start
    if now.status == Status.LOST:
        loss = advice.explain_loss(recording)
        return Review(loss, None, began_safely, has_survived=False, wrong_move=len(steps))
    judged = opening if now.status == Status.WON else steps[since:]
    for step in reversed(judged[-MOST_MOVES_JUDGED:]):
        if mistake := _lucky_guess(recording, step):
            return Review(mistake, began_safely=began_safely, wrong_move=step.number)
        is_planted = step.action == Action.FLAG and now.tiles[step.tile] == Look.FLAG
        if is_planted and (odds := library.mine_odds(now)[step.tile]) < 1:
            proof = None if odds else proofs.simplest(now, [step.tile])
            flag = Suggestion(step.tile, odds, True, proof)
            return Review(None, flag, began_safely, wrong_move=step.number)
    return Review(began_safely=began_safely)


def credit_of_lesson(recording: Recording, slug: str, found: Review) -> Credit:
    """What the moves so far settle. Other lessons' boards need their idea, or else luck."""
    if found.mistake:
        return Credit.LUCKY if found.has_survived else Credit.MINES_SEEN
    steps = list(recording.steps())
    if not steps or steps[-1].after.status != Status.WON:
        return Credit.OPEN
    last, mines = steps[-1].before, recording.minefield.mines
    if slug == "flags" and not any(last.tiles[mine] == Look.FLAG for mine in mines):
        return Credit.NO_FLAG
    if slug == "chords" and not any(s.action == Action.CHORD and s.aimed_at() for s in steps):
        return Credit.NO_CHORD
    one_by_one = len(ideas.left_to_open(Board(recording.start, recording.minefield)))
    if slug == "fewer-clicks" and len(steps) >= one_by_one:
        return Credit.NO_CLICK_SAVED
    return Credit.EARNED


def credit_of_drill(found: Review) -> Credit:
    """The first tile opened decides, unless a remark on a flag has named a safe one before."""
    if found.began_safely:
        return Credit.EARNED
    if found.mistake:
        return Credit.LUCKY if found.has_survived else Credit.MINES_SEEN
    return Credit.ANSWER_SEEN if found.flag and not found.flag.odds else Credit.OPEN


def _lucky_guess(recording: Recording, step: Step) -> Mistake | None:
    guess = advice.explain_guess(recording, step.number, frozenset())
    return guess if guess and guess.better else None


def examine(recording: Recording) -> tuple[str, str]:
    """The tiles before the losing move and the pattern missed, or two empty texts if none was safe.

    Only flags on proven mines are kept, since any other would mislead or give something away.
    """
    mistake = advice.explain_loss(recording)
    position = mistake.position
    odds = library.mine_odds(position)
    if all(odds.values()):
        return "", ""
    flags = {tile for tile in odds if odds[tile] == 1 and position.tiles[tile] == Look.FLAG}
    missed = mistake.proof or (mistake.better.proof if mistake.better else None)
    if not (missed and missed.pattern):
        missed = advice.hint(position, mistake.tile).proof
    pattern = missed.pattern if missed else None
    return drills.with_flags(position, flags).tiles, pattern.value if pattern else ""
