from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from contests.models import Attempt
from games.models import State
from games.render.times import seconds


def result_text(attempt: Attempt, streak: int, address: str) -> str:
    """A finished attempt in a few lines. Nothing in them depends on where the mines are."""
    results: dict[str, str] = {
        State.WON: _("Cleared in %(time)s s"),
        State.LOST: _("Hit a mine after %(time)s s"),
        State.EXPIRED: _("Ran out of time"),
    }
    lines = [
        _("Sweeper daily %(day)s") % {"day": attempt.board.day.isoformat()},
        results[attempt.game.status] % {"time": seconds(attempt.game.time_ms)},
    ]
    if streak > 1:
        text = ngettext("%(days)d day in a row", "%(days)d days in a row", streak)
        lines.append(text % {"days": streak})
    return "\n".join([*lines, address])
