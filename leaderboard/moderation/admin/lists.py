"""What every list in the moderators' admin shares."""

import re
from typing import TypeVar, cast

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import Player

Row = TypeVar("Row", bound=Model)


def moderator_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


def player_link(player: Player) -> str:
    address = reverse("admin:accounts_player_change", args=[player.pk])
    return format_html('<a href="{}">{}</a>', address, player.username)


class ListAdmin(admin.ModelAdmin[Row]):
    """A list that costs the same few queries at any size, and filters only as it offers to."""

    lookups: set[str]
    ordering = ["-pk"]
    list_per_page = 50
    # Related rows are prefetched for one page. A join would be made for every row skipped.
    list_select_related = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would let the address filter on any of the model's fields, and spell them out.
        return lookup in self.lookups and bool(re.fullmatch(r"[\w-]{1,18}", value, re.ASCII))
