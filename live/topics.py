"""What a topic shows right now. Apps register their kinds of topic when they are ready."""

from collections.abc import Callable

# Takes what follows the kind in "kind.rest", and gives None if there is no such topic.
Snapshot = Callable[[str], str | None]

_snapshots: dict[str, Snapshot] = {}


def register(kind: str, snapshot: Snapshot) -> None:
    _snapshots[kind] = snapshot


def snapshot(topic: str) -> str | None:
    kind, _, rest = topic.partition(".")
    return _snapshots[kind](rest) if kind in _snapshots else None
