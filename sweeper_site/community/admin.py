"""One page of the admin for all that a host makes their own. It is for superusers alone."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from sweeper_site.community import shown
from sweeper_site.community.forms import CommunityForm, PageForm
from sweeper_site.community.models import MOST_PAGES, Community, Page


class PageInline(admin.StackedInline[Page, Community]):
    model = Page
    form = PageForm
    extra = 0
    max_num = MOST_PAGES

    def get_formset(self, request: HttpRequest, obj: Community | None = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, validate_max=True, **kwargs)


@admin.register(Community)
class CommunityAdmin(admin.ModelAdmin[Community]):
    """The models have no permissions to give out, so only a superuser has them."""

    form = CommunityForm
    inlines = [PageInline]
    readonly_fields = ["logo_now"]
    fieldsets = [
        (None, {"fields": ["name", "logo_now", "new_logo", "remove_logo", "welcome", "opened"]}),
        (_("Announcement"), {"fields": ["announcement", "announcement_link", "announcement_ends"]}),
        (_("Rankings"), {"fields": ["hidden_rankings"]}),
    ]

    class Media:
        css = {"all": ["community/admin.css"]}

    @admin.display(description=_("Logo"))
    def logo_now(self, community: Community) -> str:
        return format_html('<img src="{}" alt="" height="48">', shown.get().logo_url)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Community | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Community]:
        rows = super().get_queryset(request)
        # The second of two saves at once then finds that its form is stale.
        is_saving = request.method == "POST" and transaction.get_connection().in_atomic_block
        return rows.select_for_update() if is_saving else rows

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        Community.objects.get_or_create(pk=Community.ID)
        return redirect("admin:community_community_change", Community.ID)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"title": _("Your site"), "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Community) -> HttpResponse:
        transaction.on_commit(shown.refresh)
        self.message_user(request, _("Your site is saved."), "success")
        return redirect(request.path)
