"""The live games that /tv/ can show, and which of them are ahead of a record's pace."""

from bisect import bisect_right
from datetime import datetime, timedelta
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from games import activity, engine, topics
from games.models import Game, State
from games.replays import timeline
from games.replays.recording import Recording
from games.watching import listing
from leaderboard.rankings.entries import Entry
from leaderboard.rankings.leaders import leaders
from live.topics import unindented

KIND = "tv-live"
TOPIC = f"{KIND}.games"
SECONDS_BETWEEN_READS = 1.0
MOST_GAMES = 8
# A game loses the stage after this long without a move, or after its end or New game.
IDLE, BETWEEN_GAMES = timedelta(minutes=1), timedelta(seconds=6)
# Any lucky first click is ahead of the record.
LEAST_PROGRESS, LEAST_MOVES = 1 / 3, 3


class LiveGame(NamedTuple):
    public_id: str
    topic: str
    status: str
    name: str
    level: str
    beats_record: bool


def snapshot(part: str) -> str | None:
    if part != "games":
        return None
    context = {"games": live_games(timezone.now())}
    return unindented(render_to_string("leaderboard/tv/live_games.html", context))


def live_games(now: datetime) -> list[LiveGame]:
    """Those ahead of a record come first, and then the oldest."""
    since = now - BETWEEN_GAMES
    is_live = activity.moved_since(now - IDLE) | Q(finished_at__gte=since)
    latest = listing.latest_games().filter(is_live | Q(created_at__gte=since), paused_at=None)
    games = list(latest.select_related("player").order_by("pk"))
    records = _records() if any(map(_has_come_far, games)) else {}
    found = [
        LiveGame(
            game.public_id,
            topics.of(game),
            game.status,
            game.player.username,
            game.get_level_display(),
            _beats(game, records.get((game.level, game.mode)), now),
        )
        for game in games
    ]
    return sorted(found, key=lambda each: not each.beats_record)[:MOST_GAMES]


def _records() -> dict[tuple[str, str], Entry]:
    return {(ranking.level, ranking.mode): top[0] for ranking, top in leaders().items() if top}


def _has_come_far(game: Game) -> bool:
    has_begun = game.ranked and game.move_count >= LEAST_MOVES
    return has_begun and game.position.progress >= LEAST_PROGRESS


def _beats(game: Game, record: Entry | None, now: datetime) -> bool:
    """By the share of open tiles, which tells the player nothing if they look up at the screen."""
    if record is None or not _has_come_far(game):
        return False
    if game.status != State.PLAYING:
        return game.status == State.WON and game.time_ms <= record.time_ms
    points = _pace_of(record.public_id)
    reached = bisect_right(points, game.clock_ms(now), key=itemgetter(0))
    return game.position.progress > points[reached - 1][1]


@lru_cache(maxsize=32)
def _pace_of(public_id: str) -> list[tuple[int, float]]:
    game = Game.objects.get(public_id=public_id)
    moves = list(game.moves.order_by("number").values_list("action", "tile", "ms"))
    recording = Recording(engine.Minefield(game.grid, game.mines), moves)
    return [(0, 0.0), *timeline.trace(recording).points]
