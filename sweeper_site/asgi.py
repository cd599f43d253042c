import os
from typing import Any

from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sweeper_site.settings")
# Django must be set up before anything imports a model.
http_application = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

import games.routing  # noqa: E402
import live.routing  # noqa: E402
from sweeper_site.gate import Gate, refuse_socket  # noqa: E402

# Django's annotation allows only views, though Channels routes to applications with it.
route: Any = re_path
# The live socket reads its session itself, and only on a members-only site.
with_session = route("", AuthMiddlewareStack(URLRouter(games.routing.routes)))
sockets = URLRouter([*live.routing.routes, with_session, route("", refuse_socket)])
application = Gate(ProtocolTypeRouter({"http": http_application, "websocket": sockets}))
