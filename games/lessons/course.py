"""The lessons, in their order: what each says, and its picture."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.analysis.proofs import Pattern
from games.analysis.wording import PATTERN_NAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

BOARDS_TO_FINISH = 3


class PictureTile(NamedTuple):
    look: str
    mark: str = ""
    # A number that the lesson does not use. Left empty, it would say that it touches no mine.
    is_faint: bool = False


# A picture's other signs are the digits.
_SIGNS = {
    " ": PictureTile("0"),
    "¹": PictureTile("1", is_faint=True),
    ".": PictureTile("hidden"),
    "F": PictureTile("flag"),
    "s": PictureTile("hidden", "safe"),
    "m": PictureTile("hidden", "mine"),
    "?": PictureTile("hidden", "safest"),
}


class Lesson(NamedTuple):
    slug: str
    title: "StrOrPromise"
    summary: "StrOrPromise"
    lines: list["StrOrPromise"]
    picture: list[str]
    caption: "StrOrPromise"
    # What to do on its boards.
    task: "StrOrPromise"
    counts_clicks: bool = False

    @property
    def picture_rows(self) -> list[list[PictureTile]]:
        return [[_SIGNS.get(sign, PictureTile(sign)) for sign in row] for row in self.picture]

    @property
    def following(self) -> "Lesson | None":
        return next(iter(_IN_ORDER[_IN_ORDER.index(self) + 1 :]), None)


_IN_ORDER = [
    Lesson(
        "numbers",
        PATTERN_NAMES[Pattern.NUMBERS],
        _("Two rules make most moves."),
        [
            _(
                "A number counts the mines on the eight tiles around it, corners included."
                " An empty tile has none around it."
            ),
            _("If a number touches only as many closed tiles as it says, they are all mines."),
            _("Once you have found all its mines, its other neighbours are safe to open."),
        ],
        [".s1", "sm1", "111"],
        _(
            "The 1 at the bottom right touches one closed tile, so that is a mine."
            " It satisfies the other 1s, so their other neighbours are safe."
        ),
        _("Find a number that gives a mine away. Then open every tile that has no mine."),
    ),
    Lesson(
        "flags",
        _("Flags"),
        _("Mark a mine, so that you need not remember it."),
        [
            _("When you have proved a mine, plant a flag on it. A flagged tile cannot be opened."),
            _("Use the right mouse button, a long touch or the F key. The same again lifts it."),
            _("A flag is only your own note: you win by opening every safe tile."),
        ],
        ["...", "sFF", "¹22"],
        _(
            "The 2 on the right proves two mines."
            " With both flagged, it is plain that the other 2 needs no more."
        ),
        _("Flag the mines that you can prove, then open the tiles that they leave safe."),
    ),
    Lesson(
        "chords",
        _("Chords"),
        _("Open several tiles with one click."),
        [
            _(
                "When a number has as many flags around it as it says, one click on the number"
                " opens all its other neighbours. That is a chord."
            ),
            _("Click or tap the number, or press Enter on it. The middle button works too."),
            _("A chord trusts your flags. If one of them is wrong, it opens a mine."),
        ],
        ["sss", "s1¹", "¹F¹"],
        _("The 1 in the middle has its flag, so one click on it opens four tiles."),
        _("The flags are right. Clear the board by clicking only on numbers."),
        counts_clicks=True,
    ),
    Lesson(
        "1-1",
        PATTERN_NAMES[Pattern.ONE_ONE],
        _("From an edge, the third tile is safe."),
        [
            _("Sometimes no number decides anything alone. Then compare two that share tiles."),
            _("A 1 at the edge touches two closed tiles, so one of those is a mine."),
            _("The 1 next to it touches both, so it has its mine too. Its third tile is safe."),
        ],
        ["..s..", "11¹¹¹"],
        _("Two 1s start at the left edge. The third tile along the wall is safe."),
        _("Find two 1s side by side, one of which touches fewer closed tiles. Clear the board."),
    ),
    Lesson(
        "1-2",
        PATTERN_NAMES[Pattern.ONE_TWO],
        _("A mine beyond the 2, a safe tile beyond the 1."),
        [
            _("A 1 and a 2 along a wall share two closed tiles. The 1 allows only one mine there."),
            _("So the 2 must have its other mine on the tile that the 1 does not touch."),
            _("It still needs one on the shared tiles, so the tile beyond the 1 is safe."),
        ],
        ["s..m", "¹12¹"],
        _("The tile beyond the 2 is a mine, and the tile beyond the 1 is safe."),
        _("Find a 1 beside a 2, and start from there. Clear the board."),
    ),
    Lesson(
        "1-2-1",
        PATTERN_NAMES[Pattern.ONE_TWO_ONE],
        _("The mines face the 1s."),
        [
            _("A 1-2-1 along a wall is a 1-2 read from each side."),
            _("Each puts a mine beyond the 2, so the two mines face the 1s."),
            _("The tile that faces the 2 is safe, and so is everything else that the 1s touch."),
        ],
        ["smsms", "¹121¹"],
        _("Along the wall: safe, mine, safe, mine, safe."),
        _("Find the 1-2-1. It may run across or down. Clear the board."),
    ),
    Lesson(
        "1-2-2-1",
        PATTERN_NAMES[Pattern.ONE_TWO_TWO_ONE],
        _("The mines face the 2s."),
        [
            _("A 1-2-2-1 along a wall is also a 1-2 read from each side."),
            _("Each puts a mine beyond its 2, so this time the two mines face the 2s."),
            _("Both 1s now have their mine, so everything else that they touch is safe."),
        ],
        [".ssmmss.", "¹¹1221¹¹"],
        _("Along the wall: two safe tiles, two mines, two safe tiles."),
        _("Find the 1-2-2-1. It may run across or down. Clear the board."),
    ),
    Lesson(
        "reduction",
        PATTERN_NAMES[Pattern.REDUCTION],
        _("Subtract known mines, and old patterns appear."),
        [
            _("Take from each number the mines that you have already found beside it."),
            _("A 2 that touches one known mine acts as a 1, and a 3 acts as a 2."),
            _("So a 2-2 may be a 1-1 in disguise, and a 2-3 may be a 1-2."),
        ],
        ["..s..", "22¹¹¹", "F¹   "],
        _("Both 2s touch the flag, so they act as a 1-1: the third tile is safe."),
        _("The flags are right. Subtract them from the numbers, and clear the board."),
    ),
    Lesson(
        "corners-and-holes",
        PATTERN_NAMES[Pattern.CORNERS_AND_HOLES],
        _("The same reasoning, where the wall bends."),
        [
            _("A number in a corner or a hole of the wall touches many closed tiles."),
            _("Look for a neighbour that shares only a few of them, and must have its mine there."),
            _("If that gives the first number all it needs, the rest of its tiles are safe."),
        ],
        [".sss.", "..1..", "¹¹1¹¹"],
        _(
            "The 1 below the hole puts a mine to the left or right of the 1 in it,"
            " so the three tiles behind the hole are safe."
        ),
        _("Compare two numbers where the wall bends or has a hole. Clear the board."),
    ),
    Lesson(
        "mine-count",
        PATTERN_NAMES[Pattern.MINE_COUNT],
        _("Near the end, the counter is one more clue."),
        [
            _("The counter above the board shows the mines that you have not flagged."),
            _("Count the mines that the numbers still need. If that is all, the rest is safe."),
            _("It works the other way too: rule out any layout that uses too many or too few."),
        ],
        ["ss", "..", "11"],
        _("One mine is left, and the 1s need it beside them. The two tiles behind are safe."),
        _("The numbers alone are not enough here. Use the mine counter to clear the board."),
    ),
    Lesson(
        "best-guess",
        _("The best guess"),
        _("When nothing is safe, take the smallest risk."),
        [
            _("Guess only when no pattern and no count proves any tile safe."),
            _("Compare the mines that a number needs with the closed tiles that it touches."),
            _("Where numbers overlap, try each layout. Open the tile that is least often a mine."),
        ],
        ["???..", "?1?.1"],
        _("One mine among five tiles is a risk of 1 in 5. One among three is a risk of 1 in 3."),
        _("No tile is provably safe. Open the least risky one, then clear the board."),
    ),
    Lesson(
        "fewer-clicks",
        _("Fewer clicks"),
        _("Plant a flag only where it pays."),
        [
            _("Fast players make fewer clicks. A flag is a click, and opens nothing."),
            _("A flag and a chord are two clicks, so they pay if they open three tiles or more."),
            _("Use one flag for several chords, and leave every other mine unflagged."),
        ],
        ["sss¹", "F1sm", "¹¹1¹"],
        _("One flag and one chord open four tiles. A flag on the other mine would be wasted."),
        _("Clear the board in as few clicks as you can. Flags and chords count as clicks."),
        counts_clicks=True,
    ),
]
LESSONS = {lesson.slug: lesson for lesson in _IN_ORDER}
