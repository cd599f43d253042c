"""The live top 3 of each ranking, and the rest of its first page."""

from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from accounts import guests
from games.models import Mode
from leaderboard.paging import PAGE_SIZE
from leaderboard.rankings.leaders import leaders
from leaderboard.rankings.ranking import RANKINGS, TOP, Entry, Ranking
from live import publishing, topics

KIND, FIRST_PAGE = "top3", "first-page"


def topic(ranking: Ranking) -> str:
    prefix = ranking.among.topic_prefix if ranking.among else f"{KIND}."
    return prefix + ranking.key


def rows(ranking: Ranking) -> str:
    entries = ranking.top(timezone.now())
    if ranking.past and not entries:
        return render_to_string("leaderboard/rankings/top3.html#no-winner")
    return _render(get_language(), *entries)


def snapshot(key: str) -> str | None:
    return rows(RANKINGS[key]) if key in RANKINGS else None


def rest_of_first_page(key: str) -> str | None:
    """Pushed too, because a crowd that fetched these rows at each change would swamp the site."""
    if key not in RANKINGS:
        return None
    entries = RANKINGS[key].entries(timezone.now(), TOP, PAGE_SIZE - TOP)
    return "".join(_render_row(get_language(), entry) for entry in entries)


def of_every_level() -> str:
    """The landing page's top 3s."""
    return _render_levels(get_language(), guests.are_allowed(), *leaders().items())


def push(ranking: Ranking) -> None:
    """After the commit, have the top 3 read where it is watched. It is sent if it has changed."""
    publishing.refresh_after_commit(topic(ranking))


# Rendering costs more than reading, and a record often makes the same list on several rankings.
@lru_cache(len(RANKINGS))
def _render(language: str, *entries: Entry) -> str:
    return render_to_string("leaderboard/rankings/top3.html#rows", {"entries": entries})


@lru_cache(len(settings.LANGUAGES))
def _render_levels(
    language: str, guests_allowed: bool, *tops: tuple[Ranking, tuple[Entry, ...]]
) -> str:
    regions = [(ranking, topic(ranking), _render(language, *entries)) for ranking, entries in tops]
    context = {"regions": regions, "modes": list(Mode), "guests_allowed": guests_allowed}
    return render_to_string("leaderboard/rankings/all_top3.html", context)


# Most rows were there at the last read.
@lru_cache(1024)
def _render_row(language: str, entry: Entry) -> str:
    return topics.unindented(render_to_string("leaderboard/rankings/entry.html", {"entry": entry}))
