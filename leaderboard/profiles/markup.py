"""What a profile has dozens or hundreds of: a chart's dots, dates, links and starts.

A template would spend more on them than on all the rest of the page.
"""

from datetime import UTC, datetime
from typing import Literal

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.safestring import SafeString

from leaderboard.profiles.chart import Chart, Dot

# Stands for a game's public id in what is rendered once. It is longer than any player's name.
_ANY_GAME = "the-public-id-of-any-game"


def history_links(name: str) -> dict[str, str]:
    """Those of a history's rows, which differ only in their game. `for_game` completes one."""
    context = {"public_id": _ANY_GAME, "name": name}
    return {
        "replay": reverse("replays:replay", args=[_ANY_GAME]),
        "report": render_to_string("leaderboard/report_link.html", context),
    }


def for_game(link: str, public_id: str) -> SafeString:
    return SafeString(link.replace(_ANY_GAME, public_id))


def recent_starts(recent: str) -> SafeString:
    """A tally's, oldest first."""
    return SafeString("".join([f'<i class="{end}"></i>' for end in reversed(recent)]))


def quick_local(moment: datetime, style: Literal["full", "day"] = "full") -> SafeString:
    """As the `local` filter, but in digits until the browser has put it in words."""
    at = moment.astimezone(UTC).isoformat(timespec="seconds")
    digits = f"{at[:10]} {at[11:16]} UTC" if style == "full" else at[:10]
    shown = f'<local-time data-style="{style}">{digits}</local-time>'
    return SafeString(f'<time datetime="{at}">{shown}</time>')


def chart_dots(chart: Chart, places: int) -> SafeString:
    point = get_format("DECIMAL_SEPARATOR")
    replay = reverse("replays:replay", args=[_ANY_GAME])
    circles = (
        _circle(dot, f"{dot.value:.{places}f}".replace(".", point), replay) for dot in chart.dots
    )
    return SafeString("".join(circles))


def _circle(dot: Dot, value: str, replay: str) -> str:
    look = ' class="off-scale"' if dot.is_off_scale else ""
    title = f"<title>{value} · {quick_local(dot.at)}</title>"
    circle = f'<circle cx="{dot.x}" cy="{dot.y}" r="3.5"{look}'
    if not dot.public_id:
        return f"{circle}>{title}</circle>"
    # Hundreds of stops would trap the keyboard, which has the history's links.
    return f'<a href="{for_game(replay, dot.public_id)}" tabindex="-1">{title}{circle}/></a>'
