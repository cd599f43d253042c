from django.template import Context, Library

from contests.races import banner

register = Library()


@register.simple_tag(takes_context=True)
def banner_topic(context: Context) -> str | None:
    """None on the pages of a race or a party, which follow the start by themselves."""
    request = context.get("request")
    # An error page can be rendered before the request has a session.
    if request is None or not hasattr(request, "user"):
        return None
    if "race" in context or request.path.startswith("/party/"):
        return None
    return banner.topic_for(request)
