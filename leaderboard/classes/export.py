"""What classes add to a player's export."""

from datetime import datetime
from typing import Any

from accounts.models import Player
from leaderboard.classes import homework
from leaderboard.classes.models import Enrolment


def as_pupil(player: Player, now: datetime) -> dict[str, Any] | None:
    if player.teacher is None:
        return None
    name = Enrolment.objects.filter(player=player).values_list("name", flat=True).first()
    return {"name": name, "teacher": player.teacher.username, "released": player.is_released}


def own_homework(player: Player, now: datetime) -> list[dict[str, Any]]:
    return [
        {"group": each.group.name, "lesson": each.slug, "due_on": each.due_on, "state": state}
        for each, state in homework.tasks_of(player, now)
    ]


def own_pupils(player: Player, now: datetime) -> list[dict[str, Any]]:
    rows = player.pupils.order_by("pk").values_list("enrolment__name", "username")
    return [{"name": name, "username": username} for name, username in rows]
