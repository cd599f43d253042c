"""Tags that every template has."""

from django.conf import settings
from django.template import Context, Library

from sweeper_site.community import shown
from sweeper_site.community.views import dismissal_cookie

register = Library()


@register.simple_tag
def get_community() -> shown.Shown:
    return shown.get()


@register.simple_tag(takes_context=True)
def get_announcement(context: Context) -> shown.Announcement | None:
    """The one that this reader should see now. An error page has no request, and shows none."""
    announcement, request = shown.get().announcement, context.get("request")
    if announcement is None or announcement.is_over or not hasattr(request, "user"):
        return None
    if settings.SWEEPER_MEMBERS_ONLY and not context["request"].user.is_authenticated:
        return None
    is_dismissed = context["request"].COOKIES.get(dismissal_cookie()) == announcement.digest
    return None if is_dismissed else announcement
