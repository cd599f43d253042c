"""A RAWVF viewer that shares no code with the site, and takes each event as it is written.

It follows the buttons as the format's own reader, parser_raw, does: a release counts only after
its press, a flag is planted on the press, and the tile comes from the pixels.
"""

import re
from itertools import product

MOUSE_EVENT = re.compile(r"\d+\.\d{3} ([lrm])([cr]) (\d+) (\d+) \((\d+) (\d+)\)")
END_EVENT = re.compile("boom|won|nonstandard")


class Viewer:
    def __init__(self, text):
        header, rows, events = re.split("(?m)^Board:\n|^Events:\n", text)
        self.header = dict(line.split(": ", 1) for line in header.splitlines() if line)
        self.cells = {
            (x, y): cell for y, row in enumerate(rows.split()) for x, cell in enumerate(row)
        }
        self.mines = {place for place, cell in self.cells.items() if cell == "*"}
        self.opened, self.flags, self.pressed = set(), set(), set()
        self.start, *mouse_events, end = events.splitlines()
        self.end = END_EVENT.fullmatch(end)[0]
        self.end_time = mouse_events[-1].split()[0]
        for line in mouse_events:
            self._take(line)

    @property
    def outcome(self):
        if self.opened & self.mines:
            return "boom"
        return "won" if self.opened | self.mines == set(self.cells) else None

    def _take(self, line):
        assert self.outcome is None, "An event follows the end."
        button, motion, *numbers = MOUSE_EVENT.fullmatch(line).groups()
        column, row, x, y = map(int, numbers)
        place = x // 16, y // 16
        assert place == (column - 1, row - 1)
        if motion == "c":
            self.pressed.add(button)
            if button == "r" and place not in self.opened:
                self.flags ^= {place}
            return
        self.pressed.remove(button)
        if button == "l":
            self._open(place)
        elif button == "m" and place in self.opened:
            around = self._around(place)
            if len(around & self.flags) == len(around & self.mines):
                for other in around:
                    self._open(other)

    def _open(self, place):
        if place not in self.opened | self.flags:
            self.opened.add(place)
            if not self._around(place) & self.mines:
                for other in self._around(place):
                    self._open(other)

    def _around(self, place):
        """With the tile itself."""
        return set(product(*(range(each - 1, each + 2) for each in place))) & set(self.cells)
