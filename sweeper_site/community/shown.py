"""What a host has set, ready to show. Each process keeps it in memory.

Reading it never touches the database, so an error page can do so too. A request checks for a change
at most every few seconds, which also notices a restored backup, and needs no Redis.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from hashlib import sha256
from time import monotonic
from typing import NamedTuple

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone

from accounts import site_name
from leaderboard.rankings import hidden
from sweeper_site.community import logos, markdown
from sweeper_site.community.models import Community

SECONDS_BETWEEN_CHECKS = 5

Handler = Callable[[HttpRequest], HttpResponse]


class ShownPage(NamedTuple):
    title: str
    url: str
    html: str


class Announcement(NamedTuple):
    text: str
    link: str
    last_day: date | None

    @property
    def digest(self) -> str:
        """A reader who has dismissed one sees it again if its words or its link change."""
        return sha256(f"{self.text}\n{self.link}".encode()).hexdigest()[:12]

    @property
    def is_over(self) -> bool:
        return self.last_day is not None and self.last_day < timezone.localdate()


@dataclass(frozen=True)
class Shown:
    saved_at: datetime | None = None
    name: str = site_name.USUAL
    logo: logos.Logo | None = None
    welcome: str = ""
    pages: dict[str, ShownPage] = field(default_factory=dict)
    announcement: Announcement | None = None
    hidden_rankings: tuple[str, ...] = ()

    @property
    def has_own_name(self) -> bool:
        return self.name != site_name.USUAL

    @property
    def links(self) -> list[ShownPage]:
        """For templates, where `pages.values` would find a page with that address."""
        return list(self.pages.values())

    @property
    def logo_url(self) -> str:
        if self.logo is None:
            return static("site/logo.svg")
        return reverse("community:logo", query={"v": self.logo.digest})

    @property
    def icon_url(self) -> str | None:
        return self.logo_url if self.logo and self.logo.icon_side else None


_shown = Shown()
_check_at = 0.0


def get() -> Shown:
    return _shown


def use(shown: Shown) -> None:
    global _shown, _check_at
    _shown, _check_at = shown, monotonic() + SECONDS_BETWEEN_CHECKS
    site_name.use(shown.name)
    hidden.use(shown.hidden_rankings)


def refresh() -> None:
    saved_at = Community.objects.values_list("saved_at", flat=True).first()
    use(_shown if saved_at == _shown.saved_at else _read())


def keep_fresh(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if monotonic() >= _check_at:
            # While the database is away, the site keeps the name that it had.
            with suppress(DatabaseError):
                refresh()
        return get_response(request)

    return middleware


def _read() -> Shown:
    if (row := Community.objects.first()) is None:
        return Shown()
    pages = {
        page.slug: ShownPage(
            page.title, reverse("community:page", args=[page.slug]), markdown.to_html(page.text)
        )
        for page in row.pages.all()
    }
    announcement = Announcement(row.announcement, row.announcement_link, row.announcement_ends)
    return Shown(
        saved_at=row.saved_at,
        name=row.name or site_name.USUAL,
        logo=logos.read(bytes(row.logo)),
        welcome=markdown.to_html(row.welcome),
        pages=pages,
        announcement=announcement if announcement.text else None,
        hidden_rankings=tuple(row.hidden_rankings),
    )
