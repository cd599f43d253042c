"""What a topic shows right now. Apps register their kinds of topic when they are ready."""

import math
import re
from collections.abc import Callable, Container

from django.utils.translation import gettext as _

# Takes what follows the kind in "kind.rest", and gives None if there is no such topic.
Snapshot = Callable[[str], str | None]
# Takes the same, and gives the ids of the only players who may have it, or None if anyone may.
# Whoever is not signed in has None for an id.
Readers = Callable[[str], Container[int | None] | None]

MOST_TOPICS = 32
# The pages that may watch one counted topic, on all processes together.
LARGEST_AUDIENCE = 2000
# The moves of a race share one read, as do viewers who arrive together after a restart.
SECONDS_BETWEEN_READS = 0.2
# For a topic that a busy site changes all the time, and that many watch.
SECONDS_BETWEEN_SLOW_READS = 0.8
_TOPIC = re.compile(r"[\w-]{1,40}\.[!-~]{1,100}", re.ASCII)

_snapshots: dict[str, Snapshot] = {}
_guests_kinds: set[str] = set()
_seconds_between_reads: dict[str, float] = {}
_seconds_until_stale: dict[str, float] = {}
_readers: dict[str, Readers] = {}
_followed: dict[str, str] = {}
_counted_kinds: set[str] = set()


class BadTopics(ValueError):
    """Says what is wrong with the topics that a page asked for."""


def register(
    kind: str,
    snapshot: Snapshot,
    seconds_between_reads: float = SECONDS_BETWEEN_READS,
    follows: str | None = None,
    *,
    seconds_until_stale: float = math.inf,
    is_counted: bool = False,
    readers: Readers | None = None,
) -> None:
    """With `follows`, a refresh of that kind's topic is also one of this kind's of that name.

    With `seconds_until_stale`, a watched topic is read that often without any refresh. Every
    process knows how many pages watch a topic that `is_counted`. `readers` are asked for at each
    read, so a player who is no longer one of them gets nothing more.
    """
    _snapshots[kind], _seconds_between_reads[kind] = snapshot, seconds_between_reads
    _seconds_until_stale[kind] = seconds_until_stale
    if follows:
        _followed[kind] = follows
    if readers:
        _readers[kind] = readers
    if is_counted:
        _counted_kinds.add(kind)


def refreshed_with(topic: str) -> set[str]:
    """The names whose refresh is one of this topic. That of "a.b" is one of each "a.b/c" too."""
    kind, _dot, rest = topic.partition(".")
    return {topic, f"{_followed.get(kind, kind)}.{rest.partition('/')[0]}"}


def has_readers(topic: str) -> bool:
    return topic.partition(".")[0] in _readers


def readers(topic: str) -> Container[int | None] | None:
    kind, _dot, rest = topic.partition(".")
    return _readers[kind](rest) if kind in _readers else None


def is_for(player_id: int | None, readers: Container[int | None] | None) -> bool:
    return readers is None or player_id in readers


def seconds_between_reads(topic: str) -> float:
    return _seconds_between_reads.get(topic.partition(".")[0], SECONDS_BETWEEN_READS)


def seconds_until_stale(topic: str) -> float:
    return _seconds_until_stale.get(topic.partition(".")[0], math.inf)


def is_counted(topic: str) -> bool:
    return topic.partition(".")[0] in _counted_kinds


def count_of(topic: str) -> str:
    """The topic that is refreshed when a counted topic's audience changes."""
    return topic.replace(".", "-count.", 1)


def open_to_guests(kind: str) -> None:
    """A members-only site's guests may watch this kind, so its names must be unguessable."""
    _guests_kinds.add(kind)


def for_guests(names: set[str]) -> set[str]:
    return {name for name in names if name.partition(".")[0] in _guests_kinds}


def snapshot(topic: str) -> str | None:
    kind, _dot, rest = topic.partition(".")
    return _snapshots[kind](rest) if kind in _snapshots else None


def checked(names: object) -> set[str]:
    """The topics that a page asked for, without those of a kind that nothing has registered."""
    if not isinstance(names, list) or len(names) > MOST_TOPICS:
        raise BadTopics(_("Ask for a list of at most %(most)d topics.") % {"most": MOST_TOPICS})
    if not all(isinstance(name, str) and _TOPIC.fullmatch(name) for name in names):
        raise BadTopics(_("A topic is a short ASCII name with a dot in it and no spaces."))
    return {name for name in names if name.partition(".")[0] in _snapshots}


def unindented(html: str) -> str:
    """A template's indentation would be a fifth of what every viewer is sent."""
    return " ".join(filter(None, map(str.strip, html.split("\n"))))
