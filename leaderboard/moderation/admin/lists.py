"""What every list in the moderators' admin shares."""

import re
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst

from accounts.models import Player

Row = TypeVar("Row", bound=Model)


def are_ids(texts: list[str]) -> bool:
    return all(re.fullmatch("[0-9]{1,18}", text) for text in texts)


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

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would let the address filter on any of the model's fields, and spell them out.
        return lookup in self.lookups and bool(re.fullmatch(r"[\w-]{1,18}", value, re.ASCII))

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django hands the ticked boxes to the database unchecked.
        if not are_ids(request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest
        return super().response_action(request, *args, **kwargs)
