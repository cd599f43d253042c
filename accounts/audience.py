"""Who may see a player. A pupil is seen by their teacher and inside their groups, and no further.

`through` is the way from the rows that are filtered to their player, such as "game__player".
"""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player, Status

# Given a player's id, the ids of those who share a group with them, as a subquery.
Companions = Callable[[int], QuerySet[Any, Any]]

_sources: list[Companions] = []


def register(companions: Companions) -> None:
    _sources.append(companions)


def public(through: str = "") -> Q:
    """Those who may stand on a list that is the same for everyone."""
    return _where(through, status=Status.MEMBER)


def seen_by(viewer_id: int | None, through: str = "") -> Q:
    """All but the pupils who are hidden from this viewer. It says nothing of bans or guests."""
    seen = _where(through, teacher=None)
    if viewer_id is not None:
        seen |= _where(through, pk=viewer_id) | _where(through, teacher=viewer_id)
        for companions in _sources:
            seen |= _where(through, pk__in=companions(viewer_id))
    return seen


def may_see(viewer_id: int | None, player: Player) -> bool:
    """`seen_by` for one player. Only another's look at a pupil costs a query."""
    if not player.is_pupil or viewer_id in {player.pk, player.teacher_id}:
        return True
    return Player.everyone.filter(seen_by(viewer_id), pk=player.pk).exists()


def _where(through: str, **lookups: Any) -> Q:
    prefix = f"{through}__" if through else ""
    return Q(**{prefix + name: value for name, value in lookups.items()})
