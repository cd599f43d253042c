"""What a teacher does, through the pages."""

import re
from typing import NamedTuple

from django.test import Client

from accounts.models import Player
from leaderboard.classes import slips


class Slip(NamedTuple):
    username: str
    password: str

    @property
    def pupil(self):
        return Player.objects.get(username=self.username)

    def signs_in(self, client=None):
        client = client or Client()
        answer = client.post("/", {"login": self.username, "password": self.password})
        return answer.get("Location") == "/play/"


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def slips_on(response):
    found = re.findall('data-username="(.*?)" data-password="(.*?)"', response.text)
    return [Slip(*each) for each in found]


def paste(client, group, names, key=None):
    fields = {"names": names, "key": key or slips.new_key()}
    return client.post(f"/pupils/add/{group.code}/", fields, follow=True)


def agree(client, action, chosen, group=None, **fields):
    """Answer yes to a question of /pupils/."""
    fields = {"pupil": [pupil.pk for pupil in chosen], "key": slips.new_key(), **fields}
    query = f"?class={group.code}" if group else ""
    return client.post(f"/pupils/{action}/{query}", fields, follow=True)
