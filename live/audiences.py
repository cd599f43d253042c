"""How many pages watch each counted topic, on this process and on the others."""

import time
from collections import Counter
from collections.abc import Callable

# Processes report every 2 seconds. One that is silent for this long has stopped.
FORGET_SECONDS = 8.0


class Audiences:
    """Change it only on the hub's event loop. Any thread may read `totals`."""

    def __init__(self, changed: Callable[[str], None]) -> None:
        self.own: Counter[str] = Counter()
        self.totals: Counter[str] = Counter()
        self._changed = changed
        self._reports: dict[str, tuple[float, dict[str, int]]] = {}

    def add(self, topic: str, pages: int) -> None:
        """Pages of this process have come, or with a negative number, gone."""
        _add(self.own, topic, pages)
        _add(self.totals, topic, pages)
        self._changed(topic)

    def hear(self, process: str, counts: dict[str, int]) -> list[str]:
        """Take another process's report, and give the topics that nobody was known to watch."""
        unknown = [topic for topic in counts if topic not in self.totals]
        _, earlier = self._reports.pop(process, (0, {}))
        for topic in counts.keys() | earlier.keys():
            if difference := counts.get(topic, 0) - earlier.get(topic, 0):
                _add(self.totals, topic, difference)
                self._changed(topic)
        if counts:
            self._reports[process] = time.monotonic(), counts
        return unknown

    def forget_silent(self) -> None:
        for process, (heard_at, _) in list(self._reports.items()):
            if time.monotonic() - heard_at >= FORGET_SECONDS:
                self.hear(process, {})


def _add(counts: Counter[str], topic: str, pages: int) -> None:
    counts[topic] += pages
    if not counts[topic]:
        del counts[topic]
