"""The web app manifest, with which a browser adds the site to the home screen.

It is a view because its address must outlast upgrades, and a static file's changes with each.
"""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from sweeper_site.community import shown

# scripts/icons.py draws them. A maskable icon is one that the system may cut to its own shape.
_ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]


# A browser asks for it without cookies, even when a member is signed in.
@login_not_required
@require_safe
@cache_control(public=True, max_age=60 * 60)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"site/icons/{name}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, side, purpose in _ICONS
    ]
    community = shown.get()
    if community.logo and (own_side := community.logo.icon_side):
        icons = [
            {"src": community.logo_url, "sizes": f"{own_side}x{own_side}", "type": "image/png"}
        ]
    content = {
        "id": "/",
        "name": community.name,
        "description": _("Minesweeper with a live leaderboard."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f3f5f9",
        "theme_color": "#ffffff",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
