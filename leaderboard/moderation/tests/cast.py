from collections import defaultdict
from html.parser import HTMLParser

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


def page_of(player):
    return f"{PLAYERS}{player.pk}/change/"


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent = defaultdict(list)

    def handle_starttag(self, tag, attrs):
        box = dict(attrs)
        if tag != "input" or "name" not in box or box.get("type") == "submit":
            return
        if box.get("type") != "checkbox":
            self.sent[box["name"]].append(box.get("value", ""))
        elif "checked" in box:
            self.sent[box["name"]].append(box.get("value", "on"))


def filled(page):
    """What a browser would send from an edit form."""
    inputs = _Inputs()
    inputs.feed(page.text)
    return dict(inputs.sent)


def edit(client, player, **changes):
    return client.post(page_of(player), filled(client.get(page_of(player))) | changes)
