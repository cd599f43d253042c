from typing import Any

from django.urls import path

from live import consumer

_application: Any = consumer.application

# It reads the session itself, and only on a members-only site.
routes = [path("ws/live/", _application)]
