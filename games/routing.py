from typing import Any

from django.urls import path

from games.consumer import GameConsumer

_consumer: Any = GameConsumer.as_asgi()

routes = [path("ws/play/", _consumer)]
