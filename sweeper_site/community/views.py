"""A host's pages and logo, which anyone may read, and dismissing the announcement."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from sweeper_site.community import logos, shown

_YEAR = timedelta(days=365)
# An SVG runs no script as a picture. This holds for one that is opened at its own address.
_PICTURE_ONLY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


@login_not_required
@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    if (found := shown.get().pages.get(slug.lower())) is None:
        raise Http404
    return render(request, "sweeper_site/community/page.html", {"own_page": found})


@login_not_required
@require_safe
def logo(request: HttpRequest) -> HttpResponse:
    community = shown.get()
    if community.logo is None:
        return HttpResponseRedirect(community.logo_url)
    response = HttpResponse(community.logo.content, community.logo.content_type)
    response["Content-Security-Policy"] = _PICTURE_ONLY
    if community.logo.content_type == logos.SVG:
        # Nor is it opened at all, even if a proxy replaces the policy.
        response["Content-Disposition"] = 'attachment; filename="logo.svg"'
    if request.GET.get("v") == community.logo.digest:
        patch_cache_control(response, public=True, max_age=_YEAR.total_seconds(), immutable=True)
    else:
        # Another process may know of a newer logo already.
        add_never_cache_headers(response)
    return response


@login_not_required
@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    back = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host())
    is_in_place = request.headers.get("HX-Request") == "true"
    response = HttpResponse() if is_in_place else HttpResponseRedirect(back if is_ours else "/")
    announcement = shown.get().announcement
    # A page from before a new announcement must not dismiss that one.
    if announcement and request.POST.get("digest") == announcement.digest:
        response.set_cookie(
            dismissal_cookie(),
            announcement.digest,
            max_age=_YEAR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def dismissal_cookie() -> str:
    """Named after the session's, which differs between two sites on one host."""
    return f"{settings.SESSION_COOKIE_NAME.removesuffix('_sessionid')}_dismissed"
