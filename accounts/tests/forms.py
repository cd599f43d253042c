"""Filling in the account forms."""

import json
import re

from asgiref.sync import async_to_sync
from django.contrib.auth import get_user
from django.utils import timezone

from accounts import export
from tests.cast import PASSWORD

HTMX = {"HX-Request": "true"}


def sign_up(client, name="cleo", password=PASSWORD, headers=None, **fields):
    data = {"username": name, "email": "cleo@example.org", "password1": password}
    return client.post(
        "/accounts/signup/", data | {"password2": password} | fields, headers=headers
    )


def sign_in(client, login="ada", password=PASSWORD, address="127.0.0.1", headers=None, **fields):
    data = {"login": login, "password": password, **fields}
    return client.post("/accounts/login/", data, REMOTE_ADDR=address, headers=headers)


def signed_in(client):
    """The name of the player whom the client's session stands for, or ""."""
    return get_user(client).get_username()


def errors(response):
    return {
        field: " ".join(problems) for field, problems in response.context["form"].errors.items()
    }


def link_in(text):
    return re.search(r"http://testserver(/accounts/[^\s<\"]+)", text)[1]


@async_to_sync
async def downloaded(response):
    return b"".join([piece async for piece in response])


def export_of(client):
    """Made in this process, since a worker would see neither a test's transaction nor its clock."""
    return json.loads("".join(export.as_json(get_user(client), timezone.now())))
