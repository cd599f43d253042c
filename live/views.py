from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from live import hub, topics


@require_safe
@never_cache
def poll(request: HttpRequest) -> JsonResponse:
    """What the socket would send, for a page that has none."""
    try:
        names = topics.checked(request.GET.getlist("topic"))
    except topics.BadTopics as error:
        return JsonResponse({"error": str(error)}, status=400)
    if settings.SWEEPER_MEMBERS_ONLY and not request.user.is_authenticated:
        names = topics.for_guests(names)
    # A page whose socket was refused for that would otherwise cost more by polling.
    names = {name for name in names if hub.audience(name) < topics.LARGEST_AUDIENCE}
    names = {name for name in names if topics.is_for(request.user.pk, topics.readers(name))}
    return JsonResponse(
        {name: html for name in names if (html := topics.snapshot(name)) is not None}
    )
