"""Proofs against brute force, which shares no code with them."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from django.template.loader import render_to_string

from games import engine
from games.analysis import advice, clues, proofs, wording
from games.analysis.tests.reading import words
from games.engine import Grid, Minefield, Position
from games.solver import library
from games.solver.tests.positions import met_in_a_game


def shown(*rows):
    """From rows of `*` for a mine, `.` for another closed tile and `o` for an open one."""
    looks = "".join(rows)
    minefield = Minefield(Grid(len(rows[0]), len(rows)), looks.replace("o", "."))
    tiles = [minefield.opened(tile) if look == "o" else "." for tile, look in enumerate(looks)]
    return Position(minefield.grid, looks.count("*"), "".join(tiles))


def scattered(seed):
    """Twelve closed tiles or fewer, of which two are flagged, rightly or not."""
    random = Random(seed)
    width, height = random.choice([(4, 4), (5, 3), (6, 3), (5, 4), (7, 2)])
    looks = ["o"] * (width * height)
    closed = random.sample(range(len(looks)), random.randint(8, min(12, len(looks) - 3)))
    for tile in closed:
        looks[tile] = "*" if tile == closed[0] or random.random() < 0.35 else "."
    position = shown(*("".join(looks[y * width : (y + 1) * width]) for y in range(height)))
    flagged = random.sample(closed, 2)
    tiles = ["F" if tile in flagged else look for tile, look in enumerate(position.tiles)]
    return position._replace(tiles="".join(tiles))


class BruteForce:
    """Every layout of mines on the closed tiles. A set of layouts is an integer's bits."""

    def __init__(self, position):
        self.position = grid, mine_count, looks = position
        self.closed = [tile for tile, look in enumerate(looks) if look in ".F"]
        self.numbers = [tile for tile, look in enumerate(looks) if look not in ".F"]
        self.around = {n: set(grid.around(n)).intersection(self.closed) for n in self.numbers}
        self.all = (1 << 2 ** len(self.closed)) - 1
        self.mined = {
            tile: int(("1" * 2**bit + "0" * 2**bit) * 2 ** (len(self.closed) - bit - 1), 2)
            for bit, tile in enumerate(self.closed)
        }
        self.fit = {n: self.by_count(self.around[n]).get(int(looks[n]), 0) for n in self.numbers}
        self.totals = self.by_count(self.closed)
        self.counted = self.totals[mine_count]

    def by_count(self, tiles):
        """The layouts by how many mines they have on these tiles."""
        counts = [self.all]
        for tile in tiles:
            pairs = zip([*counts, 0], [0, *counts], strict=True)
            counts = [same & ~self.mined[tile] | fewer & self.mined[tile] for same, fewer in pairs]
        return dict(enumerate(counts))

    def fitting(self, numbers, with_count=False):
        layouts = self.counted if with_count else self.all
        for number in numbers:
            layouts &= self.fit[number]
        return layouts

    def against(self, tile, is_mine):
        return self.all ^ self.mined[tile] if is_mine else self.mined[tile]

    def proves(self, numbers, tile, is_mine, with_count=False):
        return not self.fitting(numbers, with_count) & self.against(tile, is_mine)


@pytest.fixture(scope="module")
def sample():
    """Brute force, and the proof or None of each closed tile, for some hundreds of positions."""
    brutes = [BruteForce(scattered(seed)) for seed in range(300)]
    return [(b, {tile: proofs.prove(b.position, tile) for tile in b.closed}) for b in brutes]


def test_the_marked_numbers_alone_prove_the_tile_and_no_fewer_do(sample):
    sizes = Counter()
    for brute, found in sample:
        for tile, proof in found.items():
            certain = [m for m in (False, True) if brute.proves(brute.numbers, tile, m, True)]
            assert certain == ([proof.is_mine] if proof else [])
            if not proof:
                continue
            claim = tile, proof.is_mine, proof.needs_count
            assert proof.needs_count != brute.proves(brute.numbers, tile, proof.is_mine)
            assert brute.proves(proof.numbers, *claim)
            fewer = combinations(brute.numbers, len(proof.numbers) - 1) if proof.numbers else ()
            assert not any(brute.proves(numbers, *claim) for numbers in fewer)
            sizes[len(proof.numbers), proof.needs_count] += 1
    assert {(size, counts) for size in range(1, 6) for counts in (False, True)} <= set(sizes)


def test_short_of_work_a_proof_has_no_needless_number_or_is_not_given(sample, monkeypatch):
    outcomes = Counter()
    for seed, (brute, found) in enumerate(sample[:150]):
        monkeypatch.setattr(clues, "WORK", 100 + 10 * seed)
        for tile in filter(found.get, found):
            proof = proofs.prove(brute.position, tile)
            outcomes[proof is None] += 1
            if proof:
                claim = tile, proof.is_mine, proof.needs_count
                assert proof.needs_count == found[tile].needs_count
                assert brute.proves(proof.numbers, *claim)
                assert not any(brute.proves({*proof.numbers} - {n}, *claim) for n in proof.numbers)
    assert min(outcomes[True], outcomes[False]) > 20


def test_the_simplest_proof_is_that_of_no_other_tile_and_flags_change_nothing(sample):
    for brute, found in sample:
        safe = [proof.difficulty for proof in found.values() if proof and not proof.is_mine]
        simplest = proofs.simplest(brute.position)
        assert (simplest and simplest.difficulty) == min(safe, default=None)
        unflagged = brute.position._replace(tiles=brute.position.tiles.replace("F", "."))
        assert proofs.simplest(unflagged) == simplest


class Reader:
    """Takes a proof's sentences at their word, knowing only what the earlier ones have said.

    Each method is one kind of sentence. It checks the reason, and returns the tiles decided.
    """

    def __init__(self, brute, proof):
        self.brute, self.proof, self.mines, self.safe = brute, proof, set(), set()

    def left(self, number):
        return self.brute.around[number] - self.mines - self.safe

    def needs(self, number):
        return int(self.brute.position.tiles[number]) - len(self.brute.around[number] & self.mines)

    def allowed(self, numbers):
        layouts = self.brute.fitting(numbers)
        for tile in self.mines | self.safe:
            layouts &= ~self.brute.against(tile, tile in self.mines)
        return layouts

    def has_its_mines(self, count, number):
        assert count == len(self.brute.around[number] & self.mines)
        assert self.needs(number) == 0
        return self.left(number)

    def touches_only(self, count, number):
        assert count == len(self.brute.around[number])
        return self.has_left(count, number)

    def has_left(self, count, number):
        assert count == self.needs(number) == len(self.left(number))
        return self.left(number)

    def must_have(self, count, other, number):
        assert self.left(number) == self.brute.around[number]
        return self.must_put(count, other, number)

    def must_put(self, count, *numbers):
        *others, number = numbers
        shared = self.left(number) & set().union(*map(self.left, others))
        by_count = self.brute.by_count(shared)
        assert count == self.needs(number)
        assert count == min(n for n in by_count if by_count[n] & self.allowed(others))
        return self.left(number) - shared

    def needs_more(self, count, number, *others):
        own = self.left(number).difference(*map(self.left, others))
        assert count == self.needs(number) - sum(map(self.needs, others)) == len(own)
        return own

    def needs_more_at_first(self, count, number, other):
        assert all(self.left(n) == self.brute.around[n] for n in (number, other))
        return self.needs_more(count, number, other)

    def takes_all(self, _, number, *others):
        return set().union(*map(self.left, others)) - self.left(number)

    def has_room(self, count, number, *others):
        assert count == self.needs(number)
        return self.takes_all(count, number, *others)

    def totals_otherwise(self, count):
        assert count == self.brute.position.mine_count
        otherwise = self.brute.against(self.proof.tile, self.proof.is_mine)
        layouts = self.brute.fitting(self.proof.numbers) & otherwise
        return [total for total, those in self.brute.totals.items() if those & layouts]

    def too_many(self, count):
        assert min(self.totals_otherwise(count)) > count
        return {self.proof.tile}

    def too_few(self, count):
        assert max(self.totals_otherwise(count)) < count
        return {self.proof.tile}


# What tells each sentence from the others, how to read it, and whether it ends in mines.
SENTENCES = [
    ("touches no mine, so all its neighbours are safe", Reader.has_its_mines, False),
    ("now has its .* other neighbours are safe", Reader.has_its_mines, False),
    ("touches only .* (is a mine|are mines)", Reader.touches_only, True),
    ("still needs .* and has only .* left, so .* (is a mine|are mines)", Reader.has_left, True),
    ("must have .* that it shares .* are safe", Reader.must_have, False),
    ("must put on their shared tiles .* are safe", Reader.must_put, False),
    ("must put beside .* are safe", Reader.must_put, False),
    ("# needs .* more than .* closed tiles? .* mines?", Reader.needs_more_at_first, True),
    ("now needs .* more than .* (is a mine|are mines)", Reader.needs_more, True),
    ("still needs .* more than .* together, .* (is a mine|are mines)", Reader.needs_more, True),
    ("only be satisfied if .* are safe", Reader.takes_all, False),
    ("has room for only .* need mines on all .*", Reader.has_room, True),
    ("a mine on that tile .* more than the board’s .*", Reader.too_many, False),
    ("if that tile were safe, .* more than the board’s .*", Reader.too_many, True),
    ("a mine on that tile, .* no room for .*", Reader.too_few, False),
    ("if that tile were safe, .* no room for .*", Reader.too_few, True),
]
NUMBER = r"(\d) \(column (\d+), row (\d+)\)"


def read(brute, proof):
    """Check the sentences of a proof as it is rendered, and list their kinds."""
    position, reader, kinds = brute.position, Reader(brute, proof), []
    page = render_to_string(
        "games/analysis/proof.html", {"why": wording.explained(position, proof)}
    )
    assert ("too long to put in words" in page) == (not proof.steps)
    assert ("mine count" in words(page)) == proof.needs_count
    sentences = map(words, re.findall("(?s)<li>(.*?)</li>", page.partition("<details")[0]))
    used = {}
    for sentence, step in zip(sentences, proof.steps, strict=True):
        named = {
            position.grid.tile(int(column) - 1, int(row) - 1): digit
            for digit, column, row in re.findall(NUMBER, sentence)
        }
        assert all(position.tiles[tile] == digit for tile, digit in named.items())
        bare = re.sub(NUMBER, "#", sentence)
        (count,) = set(map(int, re.findall(r"\d+", bare))) or {int("touches no" not in bare)}
        (kind,) = [kind for kind in SENTENCES if re.search(kind[0] + r"\.$", bare)]
        _, meaning, are_mines = kind
        decided = meaning(reader, count, *named)
        assert (decided, are_mines) == (step.tiles, step.are_mines)
        if named:
            assert not any(reader.allowed(named) & brute.against(t, are_mines) for t in decided)
        (reader.mines if are_mines else reader.safe).update(decided)
        kinds.append(kind)
        used.update(named)
    if proof.steps:
        assert proof.tile in (reader.mines if proof.is_mine else reader.safe)
        assert proof.needs_count or tuple(used) == proof.numbers
    return kinds


def test_every_sentence_is_true(sample):
    kinds = Counter()
    for brute, found in sample:
        for proof in filter(None, found.values()):
            kinds.update(read(brute, proof) or ["too long"])
    assert set(kinds) == {*SENTENCES, "too long"}


@pytest.mark.parametrize(
    ("pattern", "tile", "rows"),
    [
        ("numbers", 2, ["o*.", "ooo"]),
        ("1-1", 2, ["*..*..", "oooooo"]),
        ("1-2", 5, ["*..*.*..*", "ooooooooo"]),
        ("1-2-1", 4, ["*..*.*..*", "ooooooooo"]),
        ("1-2-2-1", 3, [".*..**..*.", "oooooooooo"]),
        ("reduction", 2, ["*..*", "ooo.", "oo*o"]),
        ("corners-and-holes", 2, [".....", ".*o..", "ooooo"]),
        ("mine-count", 3, ["o*..", "...."]),
    ],
)
def test_patterns_have_their_names_whichever_way_they_face(pattern, tile, rows):
    width, height = len(rows[0]), len(rows)
    turned = ["".join(row[x] for row in rows) for x in range(width)]
    assert proofs.prove(shown(*rows), tile).pattern == pattern
    assert proofs.prove(shown(*turned), tile % width * height + tile // width).pattern == pattern


def test_a_hint_passes_over_nearer_tiles_for_the_simplest_proof():
    passed_over = 0
    for position in met_in_a_game(engine.custom_level(9, 9, 16), Random(1)):
        safe = [tile for tile, odds in library.mine_odds(position).items() if not odds]
        difficulties = {tile: proofs.prove(position, tile).difficulty for tile in safe}
        for near in safe:
            hint = advice.hint(position, near)
            assert hint.proof.difficulty == difficulties[hint.tile] == min(difficulties.values())
            passed_over += difficulties[near] > hint.proof.difficulty
    assert passed_over


def test_the_work_is_bounded_on_the_largest_and_most_tangled_board():
    random = Random(1)
    looks = [
        "o" if x % 2 == y % 2 == 0 else random.choice("*..") for y in range(100) for x in range(100)
    ]
    position = shown(*("".join(looks[y * 100 : y * 100 + 100]) for y in range(100)))
    assert proofs.prove(position, 5051) is None
    page = render_to_string("games/analysis/proof.html", {"why": wording.explained(position, None)})
    assert "The odds show it" in page
