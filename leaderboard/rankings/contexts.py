"""The parts of the leaderboard's page that every ranking has: its rows, and its search."""

import zlib
from datetime import datetime
from functools import partial
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.http import urlencode

from accounts import names
from leaderboard.paging import nearest_page, page_number_of
from leaderboard.rankings import search
from leaderboard.rankings.filters import asked_player_id
from leaderboard.rankings.listing import Listing
from leaderboard.rankings.ranking import TOP

POLL_SECONDS = 10


def rows_context(
    request: HttpRequest, ranking: Listing, now: datetime, **also_shown: object
) -> dict[str, Any]:
    """`also_shown` is the rest of what a poll would bring, so that its change is noticed too."""
    viewer_id, chosen_id = request.user.pk, asked_player_id(request.GET)
    wanted = ranking.entries_of([each for each in (viewer_id, chosen_id) if each], now)
    own, chosen = (
        next((entry for entry in wanted if entry.player_id == each), None)
        for each in (viewer_id, chosen_id)
    )
    asked = str(page_number_of(chosen.rank)) if chosen else request.GET.get("page", "")
    fetch = partial(ranking.entries, now, near=chosen)
    page = nearest_page(asked, lambda *span: list(fetch(*span)), partial(ranking.size, now))
    # A page that was opened at a player's row follows that player.
    place = {"player": chosen.player_id} if chosen else {"page": page.number}
    digest = str(zlib.crc32(repr((page, own, also_shown)).encode()))
    return also_shown | {
        "ranking": ranking,
        "page": page,
        "entries": [entry for entry in page.rows if entry.rank > TOP],
        "viewer_id": viewer_id,
        "chosen_id": chosen and chosen.player_id,
        "own_entry": own,
        "own_url": own and own.rank > TOP and ranking.url_of_row(own.player_id),
        "digest": digest,
        "poll_query": urlencode(ranking.fields | place | {"shown": digest}),
        "poll_seconds": POLL_SECONDS,
    }


def search_context(request: HttpRequest, ranking: Listing) -> dict[str, Any]:
    typed = names.tidy(request.GET.get("name", ""))
    found = search.find(typed, ranking, timezone.now())
    rows = [
        (name, entry, entry and ranking.url_of_row(entry.player_id))
        for name, entry in (found.matches if found else [])
    ]
    return {
        "ranking": ranking,
        "typed": typed,
        "found": found,
        "found_rows": rows,
        "far_rank": f"{search.LAST_RANK}+",
    }
