"""The site with a bulletin board added: live topics whose HTML a test sets by a POST."""

import gc
import sys
import urllib.request

COMMAND = (sys.executable, "-m", "tests.stack.bulletin")
PAGE = """{% extends "base.html" %}{% load live %}{% block content %}
<div id="a">{% live_region "note.a" %}</div>
<div id="polled">{% live_region "note.polled" poll_seconds=3 %}</div>
<div id="eager">{% live_region "note.eager" socketless_seconds=2 %}</div>
<button id="more" hx-get="/bulletin/b" hx-target="#b">More</button><div id="b"></div>
{% endblock content %}"""


def post(site, name, html, quietly=False):
    """Set the topic "note.NAME". Unless `quietly`, publish it too."""
    address = f"{site.url}/bulletin/{name}{'?quietly' if quietly else ''}"
    urllib.request.urlopen(address, html.encode(), timeout=30).close()


def add_bulletin():
    from django.http import HttpResponse
    from django.template import engines
    from django.urls import path
    from django.views.decorators.csrf import csrf_exempt

    from live import topics
    from live.publishing import publish
    from live.templatetags.live import live_region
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
            publish(f"note.{name}", notes[name])
        return HttpResponse()

    def count_sockets(request):
        """The sockets in memory. The first call makes the last collection."""
        if gc.isenabled():
            gc.collect()
            gc.disable()
        return HttpResponse(
            sum(type(each).__name__ == "BoundedSocket" for each in gc.get_objects())
        )

    topics.register("note", lambda name: notes.get(name, "empty"))
    urlpatterns += [path("bulletin/", page), path("bulletin/<name>", note)]
    urlpatterns += [path("sockets", count_sockets)]


if __name__ == "__main__":
    from tests.stack.extended import serve_with

    serve_with(add_bulletin)
