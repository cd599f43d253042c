"""What /tv/ plays. It is a live topic, so a wall of screens shares one read."""

from django.template.loader import render_to_string
from django.utils import timezone

from games.engine import LEVELS
from leaderboard.rankings.leaders import leaders
from live import publishing

KIND = "tv"
TOPIC = f"{KIND}.replays"
MOST_REPLAYS = 8


def snapshot(part: str) -> str | None:
    """The records, newest first. Runners-up fill the list of a site that has few."""
    if part != "replays":
        return None
    now = timezone.now()
    replays = [
        (entry, ranking, LEVELS[ranking.level])
        for ranking, entries in leaders().items()
        for entry in entries
    ]
    replays.sort(key=lambda replay: (replay[0].rank, now - replay[0].achieved_at))
    return render_to_string("leaderboard/tv/playlist.html", {"replays": replays[:MOST_REPLAYS]})


def push() -> None:
    publishing.refresh_after_commit(TOPIC)
