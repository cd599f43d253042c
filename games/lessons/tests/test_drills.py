"""Every lesson's boards and picture, judged by the tests' own solver and by brute force."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from games import engine
from games.engine import Action, Grid, Position, Status
from games.lessons import drills, ideas
from games.lessons.course import LESSONS
from games.lessons.sketches import SKETCHES
from games.solver.tests.counting import count_odds
from games.solver.tests.referee import provably_safe

SEEDS = range(6)
PLAIN = ["numbers", "flags", "chords", "fewer-clicks"]


@cache
def boards(slug):
    return [drills.generate(slug, seed) for seed in SEEDS]


def closed_around(position, tile):
    return {near for near in position.grid.around(tile) if not position.tiles[near].isdigit()}


def numbers_of(position):
    tiles = enumerate(position.tiles)
    return [tile for tile, look in tiles if look in "12345678" and closed_around(position, tile)]


def layouts(position, numbers):
    """The tiles that these numbers touch, and every set of mines on them that fits."""
    found, touched = [set()], set()
    for number in numbers:
        around = closed_around(position, number)
        fresh, count = around - touched, int(position.tiles[number])
        found = [
            mines | set(more)
            for mines in found
            if len(mines & around) <= count
            for more in combinations(fresh, count - len(mines & around))
        ]
        touched |= around
    return touched, found


def safe_by(position, numbers):
    touched, found = layouts(position, numbers)
    return touched.difference(*found)


def one_number_at_a_time_finds_a_safe_tile(position):
    numbers = [(int(position.tiles[n]), closed_around(position, n)) for n in numbers_of(position)]
    mines = set().union(*(around for count, around in numbers if len(around) == count))
    return any(len(around & mines) == count < len(around) for count, around in numbers)


def working_runs(position, digits):
    """Whether these digits stand in a row or column, and by themselves prove a tile safe."""
    grid = position.grid
    for tile, (dx, dy) in product(range(grid.size), [(1, 0), (0, 1), (-1, 0), (0, -1)]):
        x, y = grid.place(tile)
        places = [(x + dx * step, y + dy * step) for step in range(len(digits))]
        if all(0 <= x < grid.width and 0 <= y < grid.height for x, y in places):
            run = [grid.tile(*place) for place in places]
            if "".join(position.tiles[t] for t in run) == digits and safe_by(position, run):
                return True
    return False


def cleared_by_logic(position, minefield):
    while position.status == Status.PLAYING and (safe := provably_safe(position)):
        for tile in safe:
            position = engine.play(position, minefield, Action.REVEAL, tile)
    return position.status == Status.WON


@pytest.mark.parametrize("slug", LESSONS)
def test_boards_differ_and_are_true_to_their_mines(slug):
    assert all(drills.fits(slug, drills.drawn(slug, each)) for each in SKETCHES[slug])
    # Not only by being turned.
    assert len({tuple(sorted(board.position.tiles)) for board in boards(slug)}) >= len(SEEDS) - 1
    for position, minefield in boards(slug):
        odds = count_odds(position)
        for tile, look in enumerate(position.tiles):
            assert look != "F" or odds.mined[tile] == odds.layouts
            assert not look.isdigit() or look == minefield.opened(tile)
            assert look != "0" or not closed_around(position, tile)


@pytest.mark.parametrize("slug", [slug for slug in LESSONS if slug != "best-guess"])
def test_logic_clears_a_board_and_only_the_plain_lessons_yield_to_one_number(slug):
    for position, minefield in boards(slug):
        assert cleared_by_logic(position, minefield)
        assert one_number_at_a_time_finds_a_safe_tile(position) == (slug in PLAIN)


@pytest.mark.parametrize("slug", ["1-1", "1-2", "1-2-1", "1-2-2-1"])
def test_a_pattern_is_on_its_board_and_gives_a_safe_tile(slug):
    assert all(working_runs(board.position, slug.replace("-", "")) for board in boards(slug))


def test_reduction_needs_the_flags_and_a_corner_needs_a_bend():
    for position, _ in boards("reduction"):
        assert any("F" in {position.tiles[t] for t in closed_around(position, number)}
                   for number in numbers_of(position))  # fmt: skip
        assert safe_by(position, numbers_of(position))
    for position, _ in boards("corners-and-holes"):
        beside = set().union(*(closed_around(position, n) for n in numbers_of(position)))
        assert all(
            len(set(side)) > 1 for side in zip(*map(position.grid.place, beside), strict=True)
        )


def test_without_the_count_no_tile_is_safe_in_its_lesson():
    assert not any(safe_by(position, numbers_of(position)) for position, _ in boards("mine-count"))


def test_the_best_guess_is_forced_stands_out_and_comes_off():
    for position, minefield in boards("best-guess"):
        total, mined = count_odds(position)
        least, second, *_ = sorted(set(mined.values()))
        assert least > 0
        assert Fraction(second - least, total) > Fraction(1, 7)
        for tile in (tile for tile in mined if mined[tile] == least):
            after = engine.play(position, minefield, Action.REVEAL, tile)
            assert cleared_by_logic(after, minefield)


@pytest.mark.parametrize("slug", ["chords", "fewer-clicks"])
def test_the_target_can_be_met_and_beats_opening_each_tile(slug):
    for board in boards(slug):
        plan, (position, minefield) = ideas.shortest_plan(board), board
        moves = [(Action.FLAG, t) for t in plan.flags] + [(Action.CHORD, t) for t in plan.chords]
        for action, tile in moves:
            position = engine.play(position, minefield, action, tile)
        rest = ideas.left_to_open(engine.Board(position, minefield))
        assert position.status != Status.LOST
        assert len(moves) + len(rest) == plan.clicks < len(ideas.left_to_open(board))
        assert bool(plan.flags) == (slug == "fewer-clicks")


@pytest.mark.parametrize("slug", LESSONS)
def test_a_picture_could_be_met_in_a_game(slug):
    rows = LESSONS[slug].picture
    signs = "".join(rows).replace(" ", "0").replace("¹", "1")
    position = Position(Grid(len(rows[0]), len(rows)), 1, signs)
    for tile, sign in enumerate(signs):
        if sign.isdigit():
            assert bool(closed_around(position, tile)) == (sign != "0")
    _, found = layouts(position, numbers_of(position))
    mines, safe = ({t for t, sign in enumerate(signs) if sign in kind} for kind in ("Fm", "s"))
    assert any(mines <= each and not safe & each for each in found)


@pytest.mark.parametrize("slug", [slug for slug in LESSONS if slug != "best-guess"])
def test_a_picture_marks_only_what_its_numbers_prove(slug):
    rows = LESSONS[slug].picture
    signs = "".join(rows)
    position = Position(Grid(len(rows[0]), len(rows)), 1, signs.replace(" ", "0").replace("¹", "0"))
    _, found = layouts(position, numbers_of(position))
    found = [mines for mines in found if all(t in mines for t, s in enumerate(signs) if s == "F")]
    assert found
    for tile, sign in enumerate(signs):
        if sign in "sm":
            assert {tile in mines for mines in found} == {sign == "m"}
