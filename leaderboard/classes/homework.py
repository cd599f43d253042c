"""Setting lessons as homework, and how far a member of the class is with them."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.lessons.course import BOARDS_TO_FINISH
from games.lessons.models import Progress
from leaderboard.classes.models import Homework
from leaderboard.groups.models import Group


class State(TextChoices):
    OPEN = "open", pgettext_lazy("homework", "To do")
    DONE = "done", pgettext_lazy("homework", "Done")
    LATE = "late", pgettext_lazy("homework", "Late")
    MISSING = "missing", pgettext_lazy("homework", "Missing")


_TONES = {State.DONE: "success", State.LATE: "warning", State.MISSING: "error"}


class Task(NamedTuple):
    homework: Homework
    state: State

    @property
    def is_finished(self) -> bool:
        return self.state in (State.DONE, State.LATE)

    @property
    def tone(self) -> str:
        """The class of its badge."""
        return _TONES.get(self.state, "")


def day_in(group: Group, moment: datetime) -> date:
    return moment.astimezone(group.zone).date()


def set_lessons(group: Group, slugs: Iterable[str], due_on: date) -> None:
    """A lesson that is set already gets the new date."""
    Homework.objects.bulk_create(
        [Homework(group=group, slug=slug, due_on=due_on) for slug in slugs],
        update_conflicts=True,
        unique_fields=["group", "slug"],
        update_fields=["due_on"],
    )


def task(homework: Homework, progress: Progress | None, now: datetime) -> Task:
    if progress and progress.boards >= BOARDS_TO_FINISH:
        at = progress.finished_at
        is_late = at and day_in(homework.group, at) > homework.due_on
        return Task(homework, State.LATE if is_late else State.DONE)
    is_overdue = day_in(homework.group, now) > homework.due_on
    return Task(homework, State.MISSING if is_overdue else State.OPEN)


def tasks_of(player: Player, now: datetime, group: Group | None = None) -> list[Task]:
    """Earliest first. Those who own a group have none from it."""
    attended = player.group_memberships.filter(is_owner=False).values("group")
    given = group.homework.all() if group else Homework.objects.select_related("group")
    if not (found := list(given.filter(group__in=attended))):
        return []
    progress = {row.lesson: row for row in player.lessons.all()}
    return [task(each, progress.get(each.slug), now) for each in found]
