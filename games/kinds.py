"""The kinds of game, and what sets each apart."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    SOLO = "solo", _("Solo")
    DAILY = "daily", _("Daily board")
    RACE = "race", _("Race")
    CHALLENGE = "ghost", _("Challenge")
    PRACTICE = "practice", _("Practice")
    LESSON = "lesson", _("Lesson")
    COOP = "coop", _("Co-op")
    IMPORTED = "imported", _("Imported")


class Record(StrEnum):
    """Where a game's end is kept."""

    # Only its player ever sees it. It is in no history, and is pruned however it ended.
    PRIVATE = "private"
    # In its player's history, and nowhere else.
    HISTORY = "history"
    # There, and in a contest's own ranking. Its clock may be set to start later.
    CONTEST = "contest"
    # There, and among the player's wins, losses and streaks.
    TALLY = "tally"
    # In the history of each of its participants. Only they see it.
    TEAM = "team"
    # In its player's list of imports, until they delete it. It counts for nothing.
    IMPORTS = "imports"


class Page(StrEnum):
    """Where a game is played."""

    # It has the level picker, Hint and Pause.
    SOLO = "solo"
    # It gives no help.
    CONTEST = "contest"
    # It explains each move, so the verdict is only a headline.
    LESSON = "lesson"


class Retry(Enum):
    """When a loss can be played on from."""

    NEVER = auto()
    AFTER_SECRECY = auto()
    AT_ONCE = auto()


class Traits(NamedTuple):
    """What sets a kind of game apart, so that code shared by all kinds need not name one."""

    record: Record
    page: Page
    retry: Retry
    # Others follow how far it has come.
    is_followed: bool = False


TRAITS: dict[str, Traits] = {
    Kind.SOLO: Traits(Record.TALLY, Page.SOLO, Retry.AT_ONCE),
    Kind.DAILY: Traits(Record.CONTEST, Page.CONTEST, Retry.AT_ONCE),
    Kind.RACE: Traits(Record.CONTEST, Page.CONTEST, Retry.AFTER_SECRECY, is_followed=True),
    Kind.CHALLENGE: Traits(Record.HISTORY, Page.CONTEST, Retry.AFTER_SECRECY),
    Kind.PRACTICE: Traits(Record.PRIVATE, Page.SOLO, Retry.AT_ONCE),
    Kind.LESSON: Traits(Record.PRIVATE, Page.LESSON, Retry.NEVER),
    Kind.COOP: Traits(Record.TEAM, Page.CONTEST, Retry.NEVER),
    Kind.IMPORTED: Traits(Record.IMPORTS, Page.CONTEST, Retry.AT_ONCE),
}
PRIVATE_KINDS = [kind for kind, traits in TRAITS.items() if traits.record is Record.PRIVATE]
