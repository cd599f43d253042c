from django.test import Client
from django.utils.crypto import get_random_string

from sweeper_site.api import tokens
from tests.cast import sign_in


def with_token(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"})


def program_of(player):
    return with_token(tokens.make(player, get_random_string(8)))


def browser_of(player):
    return sign_in(Client(), player) if player else Client()


def read(client, endpoint, **query):
    response = client.get(f"/api/v1/{endpoint}", query)
    assert response.status_code == 200, response.text
    return response.json()


def status(client, endpoint, **query):
    return client.get(f"/api/v1/{endpoint}", query).status_code


def walk(client, endpoint, **query):
    """The rows of every page."""
    page = read(client, endpoint, **query)
    rows = page["results"]
    while page["next"]:
        page = client.get(page["next"]).json()
        assert page["results"]
        rows += page["results"]
    return rows


def column(rows, name):
    return [row[name] for row in rows]
