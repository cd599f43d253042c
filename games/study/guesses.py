"""Which moves of a game opened a tile that was not provably safe. This runs in a worker."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from games.engine import Action, Look, Position
from games.solver import library
from games.study.recording import Recording, Step


class Guess(NamedTuple):
    number: int
    # Of the riskiest tile that the move opened.
    odds: float
    was_forced: bool


class Findings(NamedTuple):
    guesses: list[Guess]
    # The last move judged, if time ran out before the game's end.
    stopped_after: int | None


class _Proofs:
    """The tiles proven so far. A proof holds for the rest of the game.

    Most moves follow from single numbers, and noting those spares a look at the whole board.
    """

    def __init__(self) -> None:
        self.is_mine: dict[int, bool] = {}

    def are_safe(self, tiles: Iterable[int]) -> bool:
        return all(self.is_mine.get(tile) is False for tile in tiles)

    def learn(self, position: Position, news: dict[int, bool]) -> None:
        around, looks, is_mine = position.grid.around, position.tiles, self.is_mine
        is_mine |= news
        unchecked = {near for tile in news for near in (tile, *around(tile))}
        while unchecked:
            if not looks[number := unchecked.pop()].isdigit():
                continue
            unknown = [tile for tile in around(number) if tile not in is_mine]
            unfound = int(looks[number]) - sum(is_mine.get(tile, 0) for tile in around(number))
            if unfound in (0, len(unknown)):
                for tile in unknown:
                    is_mine[tile] = unfound > 0
                    unchecked.update(around(tile))


def find_guesses(recording: Recording, after: int, seconds: float) -> Findings:
    """Judge the moves that follow number `after`: for about `seconds`, and one at the least."""
    proofs, guesses, until = _Proofs(), [], None
    for step in recording.steps():
        if step.action == Action.FLAG:
            continue
        changed = step.changed_tiles()
        aimed_at = _aimed_at(step, changed)
        # The first reveal is safe by the rules.
        if step.number > after and proofs.is_mine and not proofs.are_safe(aimed_at):
            if until is not None and time.monotonic() >= until:
                return Findings(guesses, step.number - 1)
            until = until or time.monotonic() + seconds
            odds = library.mine_odds(step.before)
            proven = (tile for tile in odds.keys() - proofs.is_mine if odds[tile] in (0, 1))
            proofs.learn(step.before, {tile: odds[tile] == 1 for tile in proven})
            if risk := max(odds[tile] for tile in aimed_at):
                was_forced = risk < 1 and all(odds.values())
                guesses.append(Guess(step.number, risk, was_forced))
        proofs.learn(step.after, {t: False for t in changed if step.after.tiles[t].isdigit()})
    return Findings(guesses, None)


def _aimed_at(step: Step, changed: list[int]) -> set[int]:
    """The tiles that the player chose to open, without those that a zero or a win changed."""
    chosen = [step.tile] if step.action == Action.REVEAL else step.after.grid.around(step.tile)
    return {tile for tile in chosen if tile in changed and step.after.tiles[tile] != Look.FLAG}
