"""The live top 3 of each ranking."""

from functools import lru_cache
from typing import Any

from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from leaderboard.models import Best, Score
from leaderboard.rankings import RANKINGS, TOP, Entry, Ranking, all_time
from live import publishing

KIND = "top3"


def topic(ranking: Ranking) -> str:
    return f"{KIND}.{ranking.key}"


def snapshot(key: str) -> str | None:
    return _render(*RANKINGS[key].top(timezone.now())) if key in RANKINGS else None


def panel_context(level: str, mode: str, viewer_id: int | None) -> dict[str, Any]:
    """What templates/leaderboard/top3.html#panel shows beside a board."""
    ranking = all_time(level, mode)
    best = ranking.best_of(viewer_id, timezone.now()) if ranking and viewer_id else None
    return {"ranking": ranking, "best": best, "signed_in": viewer_id is not None}


def push(ranking: Ranking) -> None:
    """Send the top 3 to every open page, once the transaction is committed."""
    transaction.on_commit(lambda: _publish(ranking, ranking.top(timezone.now())), robust=True)


def push_entered(improved: list[Ranking], score: Score) -> None:
    """Push each top 3 that a new best has entered. `improved` is narrowest first."""

    def publish() -> None:
        narrowest, now = improved[0], timezone.now()
        for ranking in improved:
            entries = ranking.top(now)
            if any(entry.player_id == score.player_id for entry in entries):
                _publish(ranking, entries)
            elif (
                ranking is narrowest and len(entries) == TOP and entries[-1].time_ms < score.time_ms
            ):
                # Those three lead it on the wider rankings too, so most wins cost one query.
                return

    transaction.on_commit(publish, robust=True)


def push_rankings_of(player_id: int) -> None:
    for key in Best.objects.filter(player_id=player_id).values_list("ranking", flat=True):
        push(RANKINGS[key])


def _publish(ranking: Ranking, entries: list[Entry]) -> None:
    # Of two wins at once, the earlier reading may be published last. `live` reads the snapshot
    # again a moment after each publication, which puts that right.
    publishing.publish(topic(ranking), _render(*entries))


# Rendering costs more than reading, and a record often makes the same list on several rankings.
@lru_cache(len(RANKINGS))
def _render(*entries: Entry) -> str:
    context = {"entries": entries, "vacant_ranks": range(len(entries) + 1, TOP + 1)}
    return render_to_string("leaderboard/top3.html#rows", context)
