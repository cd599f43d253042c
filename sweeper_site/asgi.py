import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sweeper_site.settings")
# Django must be set up before anything imports a model.
http_application = get_asgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

import live.consumer  # noqa: E402
import live.hub  # noqa: E402
from contests import ticker  # noqa: E402
from games.play.by_socket import play_socket  # noqa: E402
from sweeper_site import middleware, page_queue  # noqa: E402

# Django's annotation allows only views, though Channels routes to applications with it.
route: Any = re_path
sockets = [
    # It reads the session itself, and only on a members-only site.
    route("^ws/live/$", live.consumer.application),
    route("^ws/play/$", middleware.read_session(play_socket)),
    route("", middleware.refuse_socket),
]
protocols = {
    "http": page_queue.limit_requests(http_application),
    "websocket": middleware.check_origin(middleware.speak_the_pages_language(URLRouter(sockets))),
}
site = middleware.read_proxy_headers(ProtocolTypeRouter(protocols))
if settings.SWEEPER_METRICS_TOKEN:
    from sweeper_site.metrics import Metrics

    site = Metrics(site)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # ASGI's start-up event would do, but Daphne sends none.
    live.hub.start()
    ticker.start()
    await site(scope, receive, send)
