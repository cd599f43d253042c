import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import engine
from games.engine import Action, Grid, Minefield, Position
from tests.site import ROOT

RANKED = st.sampled_from(list(engine.LEVELS.values()))


@st.composite
def custom_levels(draw):
    width, height = draw(st.integers(5, 14)), draw(st.integers(5, 14))
    return engine.custom_level(width, height, draw(st.integers(1, width * height - 9)))


@st.composite
def deals(draw):
    level = draw(RANKED | custom_levels())
    first = draw(st.integers(0, level.grid.size - 1))
    return level, first, engine.deal(level, first, Random(draw(st.integers(0, 2**32))))


def after(layout, *moves):
    """The rows of the board that `moves` leave on a layout written as rows."""
    rows = layout.split()
    mines = [(x, y) for y, row in enumerate(rows) for x, look in enumerate(row) if look == "*"]
    width = len(rows[0])
    board = engine.replay(width=width, height=len(rows), mines=mines, moves=moves)
    tiles = board.position.tiles
    if board.status == "lost":
        tiles = engine.disclose(board.position, board.minefield).tiles
    return " ".join(tiles[start : start + width] for start in range(0, len(tiles), width))


def test_a_zero_opens_its_neighbours_and_stops_at_numbers():
    assert after("...*. ..... ...*.", ("reveal", 0, 0)) == "001.. 002.. 001.."


def test_a_flag_stops_a_click_and_a_flood_and_the_game_can_still_be_won():
    moves = [("flag", 0, 2), ("reveal", 0, 2), ("reveal", 0, 0)]
    assert after("...* .... ....", *moves) == "001. 0011 F000"
    assert after("...* .... ....", *moves, ("flag", 0, 2), ("reveal", 0, 2)) == "001F 0011 0000"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], "... .1. ... ..."),
        ([(0, 0)], "F10 110 110 F10"),
        ([(0, 0), (1, 0)], "FF. .1. ... ..."),
        ([(1, 0)], "XW0 110 110 *10"),
    ],
    ids=["too few", "exact", "too many", "wrong"],
)
def test_a_chord_needs_exactly_its_flags(flags, expected):
    moves = [("reveal", 1, 1), *(("flag", *flag) for flag in flags), ("chord", 1, 1)]
    assert after("*.. ... ... *..", *moves) == expected


def test_a_chord_on_a_hidden_tile_or_a_zero_does_nothing():
    assert after("*.. ... ...", ("flag", 0, 0), ("chord", 1, 1)) == "F.. ... ..."
    moves = [("flag", 2, 2), ("reveal", 2, 1), ("flag", 2, 2), ("chord", 2, 1)]
    assert after("*.. ... ...", *moves) == ".10 110 00."


def test_a_loss_shows_the_mines_and_wrong_flags_and_takes_no_more_moves():
    moves = [("flag", 0, 0), ("flag", 1, 0), ("reveal", 2, 0), ("reveal", 1, 1), ("flag", 0, 1)]
    assert after("*.** ....", *moves) == "FWX* ...."


def test_flagging_every_mine_does_not_win():
    board = engine.replay(width=2, height=1, mines=[(0, 0)], moves=[("flag", 0, 0)])
    assert board.status == "playing"


def test_3bv_counts_openings_and_the_numbers_that_touch_none():
    def bbbv(layout):
        rows = layout.split()
        return Minefield(Grid(len(rows[0]), len(rows)), "".join(rows)).bbbv

    assert bbbv("... .*. ...") == 8
    assert bbbv("*.. ... ...") == 1
    assert bbbv("..*.. ..... ..*..") == 3


def test_the_largest_board_with_one_mine_opens_at_one_click():
    board = engine.replay(width=100, height=100, mines=[(99, 99)], moves=[("reveal", 0, 0)])
    assert (board.status, board.bbbv) == ("won", 1)


@pytest.mark.parametrize("move", [("reveal", 3, 0), ("reveal", 0, -1), ("dig", 0, 0)])
def test_replay_refuses_a_move_that_cannot_be_made(move):
    with pytest.raises(ValueError, match=r"not on a 3 × 3 board|not a valid Action"):
        engine.replay(width=3, height=3, mines=[(0, 0)], moves=[move])


def test_the_engine_imports_without_django():
    code = "import sys, games.engine; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@given(deals())
def test_a_deal_meets_its_level(deal):
    level, first, minefield = deal
    assert len(minefield.mines) == level.mines
    assert minefield.opened(first) == "0"
    assert minefield.bbbv >= level.least_bbbv


def test_the_field_corner_is_never_a_mine():
    deals = (engine.deal(engine.LEVELS["field"], 210, Random(seed)) for seed in range(100))
    assert not any(0 in minefield.mines for minefield in deals)


def test_a_board_under_the_3bv_floor_is_laid_again():
    level = engine.LEVELS["easy"]
    seed = next(s for s in range(9999) if engine.lay_mines(level, 40, Random(s)).bbbv < 5)
    assert engine.deal(level, 40, Random(seed)).bbbv >= 5


def test_mines_fall_evenly_outside_the_first_opening():
    level, random = engine.custom_level(5, 5, 4), Random(1)
    hits = Counter(mine for _ in range(2000) for mine in engine.deal(level, 12, random).mines)
    assert len(hits) == 16
    assert all(420 < count < 580 for count in hits.values())


@given(deals())
def test_3bv_is_the_fewest_clicks_that_clear_the_board(deal):
    level, _, minefield = deal
    position, clicks = Position.untouched(level.grid, level.mines), 0
    safe = set(range(level.grid.size)) - minefield.mines
    for tile in sorted(safe, key=minefield.opened):
        if position.tiles[tile] == ".":
            position, clicks = engine.play(position, minefield, Action.REVEAL, tile), clicks + 1
            assert minefield.cleared_bbbv(position) == clicks
    assert (position.status, clicks) == ("won", minefield.bbbv)


@given(deals(), st.integers(0, 2**32))
def test_random_play_keeps_the_rules(deal, seed):
    level, first, minefield = deal
    random, grid = Random(seed), level.grid
    position = engine.play(Position.untouched(grid, level.mines), minefield, Action.REVEAL, first)
    for _ in range(80):
        action, tile = random.choice(list(Action)), random.randrange(grid.size)
        if action == Action.REVEAL and tile in minefield.mines and random.random() < 0.9:
            continue
        before, position = position, engine.play(position, minefield, action, tile)
        changes = {
            index: (old, new)
            for index, (old, new) in enumerate(zip(before.tiles, position.tiles, strict=True))
            if old != new
        }
        if before.status != "playing":
            assert not changes
        elif action == Action.FLAG:
            assert changes in ({}, {tile: (".", "F")}, {tile: ("F", ".")})
        else:
            for index, (old, new) in changes.items():
                assert old == ".", "only hidden tiles open, never flags"
                if index in minefield.mines:
                    assert new == ("F" if position.status == "won" else "X")
                else:
                    assert new == str(len(minefield.mines.intersection(grid.around(index))))
                if new == "0":
                    assert "." not in [position.tiles[near] for near in grid.around(index)]
        opened = sum(look.isdigit() for look in position.tiles)
        is_cleared = opened == grid.size - level.mines and "X" not in position.tiles
        assert (position.status == "won") == is_cleared
