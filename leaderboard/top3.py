"""The live top 3 of each ranking."""

from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from leaderboard.models import Best
from leaderboard.rankings import RANKINGS, Entry, Ranking
from live import publishing

KIND = "top3"
_MOST_ROUNDS = 5


def topic(ranking: Ranking) -> str:
    return f"{KIND}.{ranking.key}"


def snapshot(key: str) -> str | None:
    return _render(RANKINGS[key].top(timezone.now())) if key in RANKINGS else None


def push(ranking: Ranking) -> None:
    """Send the top 3 to every open page, once the transaction is committed."""
    transaction.on_commit(lambda: _publish(ranking), robust=True)


def push_if_listed(ranking: Ranking, player_id: int) -> None:
    """Push after a change that can only have moved this player up, if they are now in it."""
    transaction.on_commit(lambda: _publish(ranking, only_with=player_id), robust=True)


def push_rankings_of(player_id: int) -> None:
    for key in Best.objects.filter(player_id=player_id).values_list("ranking", flat=True):
        push(RANKINGS[key])


def _publish(ranking: Ranking, only_with: int | None = None) -> None:
    entries = ranking.top(timezone.now())
    if only_with and all(entry.player_id != only_with for entry in entries):
        return
    # Another win may be committed and published between our reading and our publishing, and ours
    # would then overwrite it. So whoever publishes looks again.
    for _ in range(_MOST_ROUNDS):
        publishing.publish(topic(ranking), _render(entries))
        published, entries = entries, ranking.top(timezone.now())
        if entries == published:
            return


def _render(entries: list[Entry]) -> str:
    return render_to_string("leaderboard/top3.html", {"entries": entries})
