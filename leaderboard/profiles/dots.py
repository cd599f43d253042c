"""A chart's dots as SVG.

A profile has 400, and a template would spend more on their numbers and dates than on all the rest
of the page. No user's text is in them.
"""

from datetime import UTC

from django.utils.formats import get_format
from django.utils.safestring import SafeString

from leaderboard.profiles.chart import Chart, Dot


def chart_dots(chart: Chart, places: int) -> SafeString:
    point = get_format("DECIMAL_SEPARATOR")
    circles = (_circle(dot, f"{dot.value:.{places}f}".replace(".", point)) for dot in chart.dots)
    return SafeString("".join(circles))


def _circle(dot: Dot, value: str) -> str:
    # As the `local` filter writes it, but in digits. The browser puts it in words and in its zone.
    at = dot.at.astimezone(UTC).isoformat(timespec="seconds")
    time = f'<time datetime="{at}"><local-time>{at[:10]} {at[11:16]} UTC</local-time></time>'
    look = ' class="off-scale"' if dot.is_off_scale else ""
    title = f"<title>{value} · {time}</title>"
    return f'<circle cx="{dot.x}" cy="{dot.y}" r="3.5"{look}>{title}</circle>'
