from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.lessons.course import LESSONS, Lesson
from leaderboard.classes import limits
from leaderboard.groups.models import Group


class Enrolment(models.Model):
    """What a teacher keeps about a pupil. It ends when the account is no longer a pupil's."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="enrolment"
    )
    # As on the teacher's list. Classmates see only the username.
    name = models.CharField(_("name"), max_length=limits.LONGEST_NAME)
    # By which `slips` knows the key that gave the present password. It gives away neither.
    slip_mark = models.CharField(max_length=64)

    class Meta:
        verbose_name = _("pupil")
        verbose_name_plural = _("pupils")

    def __str__(self) -> str:
        return self.name


class Homework(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="homework", db_index=False)
    slug = models.CharField(max_length=32)
    # Until the end of this day, in the group's time zone.
    due_on = models.DateField()

    class Meta:
        ordering = ["due_on", "pk"]
        constraints = [models.UniqueConstraint(fields=["group", "slug"], name="one_date_a_lesson")]

    def __str__(self) -> str:
        return f"{self.slug}: {self.due_on}"

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.slug]


class SchoolClass(Group):
    """A group that has pupils, as the admin lists it."""

    class Meta:
        proxy = True
        verbose_name = _("class")
        verbose_name_plural = _("classes")


def pupils_of(teacher: Player) -> models.QuerySet[Player]:
    """In the order in which they were listed, each with its `listed_name`."""
    pupils = Player.objects.filter(teacher=teacher).order_by("pk")
    return pupils.annotate(listed_name=Coalesce("enrolment__name", "username"))
