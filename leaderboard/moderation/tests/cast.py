from django.contrib.auth.models import Group
from django.test import Client

from leaderboard.models import Score
from leaderboard.moderation.models import Decision
from leaderboard.moderation.rights import MODERATORS
from tests.cast import make_player

QUEUE = "/moderation/"
SCORES = "/admin/leaderboard/score/"
PLAYERS = "/admin/accounts/player/"
LOG = "/admin/moderation/decision/"


def make_moderator(name="mod"):
    moderator = make_player(name, is_staff=True)
    moderator.groups.add(Group.objects.get(name=MODERATORS))
    return moderator


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def decide(client, page, action, *rows, reason="Seen it", **fields):
    address = f"{page}decide/{action}/?ids={','.join(str(row.pk) for row in rows)}"
    return client.post(address, {"reason": reason, **fields}, follow=True)


def case_of(subject):
    if isinstance(subject, Score):
        return f"/moderation/scores/{subject.game.public_id}/"
    return f"/moderation/names/{subject.pk}/"


def press(client, page, action, **fields):
    """Send one of a case page's forms, with what the page put in it."""
    [form] = [offer.form for offer in page.context["offers"] if offer.action == action]
    fields = {field.name: field.value() or 0 for field in form.hidden_fields()} | fields
    fields = {"action": action, "reason": "Seen it"} | fields
    return client.post(page.context["own_address"], fields, follow=True)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def logged():
    return list(Decision.objects.order_by("pk").values_list("moderator", "action", "reason"))
