import re

from django.test import Client

from games import topics


def positions_in(html):
    return re.findall(r'data-tiles="([^"]*)"', html)


def polled(topic, client=None):
    """What a page that asks for this topic gets, or None."""
    return (client or Client()).get("/live/", {"topic": topic}).json().get(topic)


def seen_of(player, client=None):
    return polled(topics.of_player(player.pk), client)
