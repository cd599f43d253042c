"""What a profile has hundreds of: a chart's dots, and dates.

A template would spend more on them than on all the rest of the page. No user's text is in them.
"""

from datetime import UTC, datetime
from typing import Literal

from django.urls import reverse
from django.utils.formats import get_format
from django.utils.safestring import SafeString

from leaderboard.profiles.chart import Chart, Dot


def quick_local(moment: datetime, style: Literal["full", "day"] = "full") -> SafeString:
    """As the `local` filter, but in digits until the browser has put it in words."""
    at = moment.astimezone(UTC).isoformat(timespec="seconds")
    digits = f"{at[:10]} {at[11:16]} UTC" if style == "full" else at[:10]
    shown = f'<local-time data-style="{style}">{digits}</local-time>'
    return SafeString(f'<time datetime="{at}">{shown}</time>')


def chart_dots(chart: Chart, places: int) -> SafeString:
    point = get_format("DECIMAL_SEPARATOR")
    replay = reverse("replays:replay", args=["ID"])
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
    return f'<a href="{replay.replace("ID", dot.public_id)}" tabindex="-1">{title}{circle}/></a>'
