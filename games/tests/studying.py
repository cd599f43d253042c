"""The addresses at which a finished game is studied."""

from django.urls import reverse


def address(name, public_id, *arguments):
    feature = "replays" if name in ("replay", "moves", "download") else "analysis"
    return reverse(f"{feature}:{name}", args=[public_id, *arguments])


def get(client, name, game, *arguments):
    return client.get(address(name, game.public_id, *arguments))
