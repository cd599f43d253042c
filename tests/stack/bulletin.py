"""The site with a bulletin board added: live topics whose HTML a test sets by a POST."""

import gc
import sys
import time
import urllib.request

COMMAND = (sys.executable, "-m", "tests.stack.bulletin")
PAGE = """{% extends "base.html" %}{% load live %}{% block content %}
<div id="a">{% live_region "note.a" %}</div>
<div id="polled">{% live_region "note.polled" poll_seconds=3 %}</div>
<div id="eager">{% live_region "note.eager" socketless_seconds=2 %}</div>
<button id="more" hx-get="/bulletin/b" hx-target="#b">More</button><div id="b"></div>
{% endblock content %}"""


def post(site, name, html, quietly=False):
    """Set the topic "note.NAME". Unless `quietly`, refresh it too."""
    address = f"{site.url}/bulletin/{name}{'?quietly' if quietly else ''}"
    urllib.request.urlopen(address, html.encode(), timeout=30).close()


def add_bulletin():
    from django.http import HttpResponse
    from django.template import engines
    from django.urls import path
    from django.views.decorators.csrf import csrf_exempt

    from live import topics
    from live.publishing import refresh
    from live.templatetags.live import live_region
    from sweeper_site.server.sockets import BoundedSocket, unsent_bytes
    from sweeper_site.urls import urlpatterns

    notes = {}

    def page(request):
        return HttpResponse(engines["django"].from_string(PAGE).render({}, request))

    @csrf_exempt
    def note(request, name):
        if request.method == "GET":
            return HttpResponse(live_region(f"note.{name}"))
        notes[name] = request.body.decode()
        if "quietly" not in request.GET:
            refresh(f"note.{name}")
        return HttpResponse()

    def count_sockets(request):
        """The sockets in memory. The first call makes the last collection."""
        if gc.isenabled():
            gc.collect()
            gc.disable()
        return HttpResponse(
            sum(type(each).__name__ == "BoundedSocket" for each in gc.get_objects())
        )

    def open_sockets():
        sockets = [each for each in gc.get_objects() if type(each) is BoundedSocket]
        return [each for each in sockets if each.transport and each.transport.connected]

    def count_unread(request):
        """The most that a socket holds for the application: messages, or parts of one."""
        sockets = open_sockets()
        held = [each.inbox._events for each in sockets]
        held += [getattr(each, "frame_data", None) or () for each in sockets]
        held += [getattr(each, "message_data", None) or () for each in sockets]
        return HttpResponse(max(map(len, held), default=0))

    def count_unsent(request):
        return HttpResponse(sum(unsent_bytes(each.transport) for each in open_sockets()))

    def slow(request):
        print("A slow request has begun.")
        time.sleep(1)
        return HttpResponse("finished")

    # Tests fill a viewer's buffers with changes, which must not be merged.
    topics.register("note", lambda name: notes.get(name, "empty"), seconds_between_reads=0)
    urlpatterns += [path("bulletin/", page), path("bulletin/<name>", note)]
    urlpatterns += [path("sockets", count_sockets), path("unread", count_unread)]
    urlpatterns += [path("unsent", count_unsent), path("slow", slow)]


if __name__ == "__main__":
    from tests.stack.extended import serve_with

    serve_with(add_bulletin)
