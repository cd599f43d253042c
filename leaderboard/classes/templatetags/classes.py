from django import template
from django.utils import timezone

from accounts.models import Player
from leaderboard.classes import choosing, homework, slips, table
from leaderboard.groups.models import Group

register = template.Library()

register.filter(choosing.teaches)
register.filter(table.is_class)
register.simple_tag(slips.new_key, name="new_slip_key")


@register.simple_tag
def homework_in(group: Group, player: Player) -> list[homework.Task]:
    return homework.tasks_of(player, timezone.now(), group)


@register.simple_tag
def homework_to_do(player: Player) -> list[homework.Task]:
    return [task for task in homework.tasks_of(player, timezone.now()) if not task.is_finished]


@register.filter
def has_pupils_in(teacher: Player, group: Group) -> bool:
    return teacher.pupils.filter(group_memberships__group=group).exists()
