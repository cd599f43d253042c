"""The page never holds a fact that clicks without risk would not give."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import engine
from games.engine import Action, Minefield, Position, ahead, proof
from games.kinds import Kind
from games.models import Game, State, new_public_id
from games.render.ahead import SentAhead
from games.solver.tests.counting import count_odds

NOW = timezone.now()
LEVELS = [
    engine.LEVELS["easy"],
    engine.LEVELS["medium"],
    engine.custom_level(5, 12, 14),
    engine.custom_level(17, 5, 8),
]


def game_at(position, minefield, **fields):
    size = {"width": position.grid.width, "height": position.grid.height}
    board = {"tiles": position.tiles, "mines": minefield.layout, "mine_count": position.mine_count}
    state = {"status": position.status, "started_at": NOW}
    return Game(**size, **board, **state | fields)


def tiles_of(fragments):
    found = re.findall(r'data-at="(\d+)" role="gridcell" data-tile="([^"]+)"', fragments)
    assert len(found) == fragments.count("data-tile")
    return {int(tile): look for tile, look in found}


def opened(level, seed):
    first = level.grid.size // 2
    minefield = engine.deal(level, first, Random(seed))
    untouched = Position.untouched(level.grid, level.mines)
    return engine.play(untouched, minefield, Action.REVEAL, first), minefield


def careless_game(seed):
    """The mines, and each position of a game with guesses, wrong flags and spare lives."""
    random = Random(seed)
    position, minefield = opened(LEVELS[seed % len(LEVELS)], seed)
    positions = []
    while position.status == "playing" and len(positions) < 40:
        positions.append(position)
        closed = [tile for tile, look in enumerate(position.tiles) if look in ".F"]
        action = random.choice([Action.REVEAL, Action.REVEAL, Action.FLAG])
        if action == Action.REVEAL and random.random() < 0.85:
            closed = [tile for tile in closed if tile not in minefield.mines]
        position = engine.play(position, minefield, action, random.choice(closed), lives=3)
    return minefield, positions


def replies_to(positions, minefield):
    sent, public_id = SentAhead(), new_public_id()
    return [sent.more(game_at(each, minefield, public_id=public_id), NOW) for each in positions]


def without_risk(position, minefield):
    """What lifting the flags and clicking each certainly safe tile shows, by an exact solver."""
    around, shown = position.grid.around, {}
    waiting = [tile for tile, layouts in count_odds(position).mined.items() if not layouts]
    while waiting:
        tile = waiting.pop()
        if tile not in shown and not position.tiles[tile].isdigit():
            shown[tile] = str(len(minefield.mines.intersection(around(tile))))
            waiting += around(tile) if shown[tile] == "0" else []
    return shown


def another_minefield(minefield, known, random):
    """As many mines, moved wherever that leaves the known tiles as they are."""
    around, mines = minefield.grid.around, set(minefield.mines)
    free = [tile for tile in range(minefield.grid.size) if tile not in known]
    for _ in range(20 * len(free) if len(free) > 3 else 0):
        tiles = random.sample(free, 2)
        moved = mines.symmetric_difference(tiles)
        clues = (near for tile in tiles for near in around(tile) if near in known)
        if len(moved) == len(mines) and all(
            len(moved.intersection(around(near))) == len(mines.intersection(around(near)))
            for near in clues
        ):
            mines = moved
    return Minefield.with_mines(minefield.grid, mines)


@pytest.mark.parametrize("seed", range(24))
def test_all_that_is_sent_can_be_reached_by_clicks_without_risk(seed):
    minefield, positions = careless_game(seed)
    for position, reply in zip(positions, replies_to(positions, minefield), strict=True):
        afresh = SentAhead().afresh(game_at(position, minefield), NOW)
        assert tiles_of(reply + afresh).items() <= without_risk(position, minefield).items()


@pytest.mark.parametrize("seed", range(24))
def test_a_page_that_played_on_holds_what_a_reloaded_one_is_sent(seed):
    minefield, positions = careless_game(seed)
    held = {}
    for position, reply in zip(positions, replies_to(positions, minefield), strict=True):
        held |= tiles_of(reply)
        afresh = SentAhead().afresh(game_at(position, minefield), NOW)
        assert tiles_of(afresh).items() <= held.items()


@pytest.mark.parametrize("seed", range(8))
def test_flags_change_nothing(seed):
    minefield, positions = careless_game(seed)
    unflagged = [each._replace(tiles=each.tiles.replace("F", ".")) for each in positions]
    assert replies_to(positions, minefield) == replies_to(unflagged, minefield)


def test_minefields_that_agree_on_those_tiles_give_the_same_bytes():
    differing = 0
    for seed in range(60):
        minefield, positions = careless_game(seed)
        replies = replies_to(positions := positions[: 1 + seed % 5], minefield)
        seen = {tile for tile, look in enumerate(positions[-1].tiles) if look not in ".F"}
        other = another_minefield(minefield, seen | set(tiles_of("".join(replies))), Random(seed))
        assert replies_to(positions, other) == replies
        differing += other != minefield and any(replies)
    assert differing >= 25


def drawn(*rows):
    """`o` is an open tile, `*` a mine, `H` a mine that was hit, and `F` a wrong flag."""
    grid, marks = engine.Grid(len(rows[0]), len(rows)), "".join(rows)
    mines = [tile for tile, mark in enumerate(marks) if mark in "*H"]
    minefield = Minefield.with_mines(grid, mines)
    looks = (minefield.opened(tile) if mark == "o" else mark for tile, mark in enumerate(marks))
    return Position(grid, len(mines), "".join(looks).replace("*", ".")), minefield


@pytest.mark.parametrize(
    ("rows", "sent"),
    [
        pytest.param(["o*o.*."], {3}, id="one number"),
        pytest.param(["ooooo", ".*.*.", "*****"], {5, 7, 9}, id="numbers that share tiles"),
        pytest.param([".oo.*", "..***"], set(), id="a guess"),
        pytest.param(["Fo*.*."], set(), id="a flag proves nothing"),
        pytest.param([".oH.*."], {0}, id="a mine that was hit"),
        pytest.param(["o*."], {2}, id="every mine is found"),
        pytest.param(["o*oF...*."], {3, 4, 5, 6}, id="an opening, under a flag"),
    ],
)
def test_what_is_sent(rows, sent):
    assert set(tiles_of(SentAhead().afresh(game_at(*drawn(*rows)), NOW))) == sent


def test_tiles_are_sent_once_for_each_whole_board_and_each_game():
    game, sent = game_at(*opened(engine.LEVELS["hard"], 1)), SentAhead()
    first = sent.afresh(game, NOW)
    assert first.startswith("<template data-ahead>")
    assert (sent.more(game, NOW), sent.afresh(game, NOW)) == ("", first)
    other = game_at(*opened(engine.LEVELS["hard"], 2))
    assert sent.more(other, NOW) == SentAhead().afresh(other, NOW)


@pytest.mark.parametrize(
    "fields",
    [
        {"paused_at": NOW},
        {"kind": Kind.RACE, "started_at": NOW + timedelta(seconds=1)},
        {"kind": Kind.RACE, "deadline": NOW},
        {"kind": Kind.DAILY, "status": State.EXPIRED, "secret_until": NOW + timedelta(hours=1)},
        {"status": State.ABANDONED},
        {"kind": Kind.LESSON},
    ],
)
def test_nothing_is_sent_for_a_board_that_is_hidden_over_or_judged(fields):
    board = opened(engine.LEVELS["hard"], 1)
    assert SentAhead().afresh(game_at(*board, kind=Kind.RACE), NOW)
    assert SentAhead().afresh(game_at(*board, **fields), NOW) == ""


def test_the_work_on_the_largest_board_is_spread_over_moves():
    _, minefield = opened(level := engine.custom_level(100, 100, 1500), 1)
    is_open = [tile // 100 % 3 == 0 and tile not in minefield.mines for tile in range(10_000)]
    tiles = "".join(minefield.opened(tile) if is_open[tile] else "." for tile in range(10_000))
    position, so_far, given = Position(level.grid, level.mines, tiles), engine.Ahead(), set()
    assert proof.prove(position, proof.Proof()).unread
    for _ in range(60):
        so_far, reveals = engine.look_ahead(position, minefield, so_far)
        assert sum(map(len, reveals)) <= 2 * ahead.MOST_TILES
        given.update(*reveals)
    assert so_far.proof == proof.prove(position, proof.Proof(), readings=10**9)
    assert len(given) > 4 * ahead.MOST_TILES
    assert not given & minefield.mines


def test_an_opening_that_is_too_large_is_never_sent_in_part():
    position, minefield = drawn("o*o" + "." * 600 + "*.")
    assert replies_to([position] * 3, minefield) == [""] * 3


def test_a_position_that_contradicts_itself_cannot_hang_the_server():
    position, minefield = drawn("oo*.*")
    _, reveals = engine.look_ahead(position._replace(tiles="00X.."), minefield, engine.Ahead())
    assert not any(reveals)


def test_a_new_page_of_a_large_game_goes_on_from_the_proof_that_the_last_one_made(monkeypatch):
    level = engine.custom_level(100, 100, 2000)
    minefield = engine.deal(level, 0, Random(1))
    tiles = "".join(minefield.opened(tile) if tile % 3 else "." for tile in range(10_000))
    game = game_at(Position(level.grid, level.mines, tiles.replace("X", ".")), minefield)

    def all_sent_to(page):
        return tiles_of("".join(page.more(game, NOW) for _ in range(100)))

    first = all_sent_to(SentAhead())
    monkeypatch.setattr("games.engine.masks.Masks.block", lambda *_: pytest.fail("Read again."))
    assert all_sent_to(SentAhead()) == first
    assert len(first) > 2 * ahead.MOST_TILES
