"""The site with the baselines beside it: two echoes, the usual htmx recipe, and its CPU clock."""

import sys
import time

from tests.stack.extended import serve_with

COMMAND = (sys.executable, "-m", "benchmarks.play.server")

WHOLE_BOARD = """<div id="board" role="grid">{% for row in rows %}<div role="row">
{% for tile, look in row %}<div role="gridcell" data-tile="{{ look }}" hx-post="{{ address }}"
hx-vals='{"tile": {{ tile }}}' hx-target="#board">{% if look.isdigit %}{{ look }}{% endif %}</div>
{% endfor %}</div>{% endfor %}</div>"""


def answering(answer):
    async def application(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while (event := await receive())["type"] == "websocket.receive":
            await send({"type": "websocket.send", "text": answer(event["text"])})

    return application


def add_baselines():
    from channels.generic.websocket import AsyncWebsocketConsumer
    from django.http import HttpResponse
    from django.template import Context, Template
    from django.urls import path
    from django.utils import timezone
    from django.views.decorators.csrf import csrf_exempt

    from games import engine
    from games.play import moves
    from sweeper_site import asgi, urls

    class Echo(AsyncWebsocketConsumer):
        async def receive(self, text_data=None, bytes_data=None):
            await self.send(text_data)

    template = Template(WHOLE_BOARD)

    @csrf_exempt
    def usual_recipe(request, handle):
        game, now = request.user.games.get(handle=handle), timezone.now()
        tile = int(request.POST["tile"])
        moves.check_move(game, game.move_count + 1, tile, now)
        moves.make_move(game, engine.Action(request.POST["action"]), tile, now)
        tiles = list(enumerate(game.tiles))
        rows = [tiles[start : start + game.width] for start in range(0, len(tiles), game.width)]
        return HttpResponse(template.render(Context({"rows": rows, "address": request.path})))

    urls.urlpatterns.append(path("usual/<handle>/", usual_recipe))
    asgi.sockets[:0] = [
        path("ws/echo/", Echo.as_asgi()),
        path("ws/raw-echo/", answering(lambda text: text)),
        path("ws/cpu/", answering(lambda _: str(time.process_time()))),
    ]


if __name__ == "__main__":
    serve_with(add_baselines)
