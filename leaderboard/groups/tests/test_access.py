"""Who gets what of a group, by every route and by its topic."""

import pytest
from django.test import Client

from accounts import changes
from leaderboard.groups import members
from leaderboard.groups.models import Group, Membership
from leaderboard.groups.tests.grouping import agree
from leaderboard.tests.reading import EASY, scored
from tests.cast import make_guest, make_player, make_pupil, sign_in

OF_MEMBERS = ["", "rankings/", "rankings/below-top3/", "rankings/find/?name=a", "leave/"]
OF_OWNERS = [
    "manage/",
    "renew/",
    "delete/",
    *(f"members/{{}}/{each}/" for each in ("remove", "owner", "member")),
]
MEMBERS = ["member", "pupil"]
OUTSIDERS = ["visitor", "guest", "stranger", "admin", "other pupil", "banned", "removed"]


def client_of(who, group, ada, bea):
    if who == "visitor":
        return Client()
    player = {
        "guest": make_guest,
        "stranger": lambda: make_player("sam"),
        "admin": lambda: make_player("root", is_staff=True, is_superuser=True),
        "pupil": lambda: make_pupil("pia", ada),
        "other pupil": lambda: make_pupil("pia", ada),
    }.get(who, lambda: bea)()
    client = sign_in(Client(), player)
    if who == "pupil":
        members.add(group, [player])
    if who == "banned":
        changes.ban(player)
    if who == "removed":
        members.remove(group, player)
    return client


@pytest.mark.parametrize("members_only", [False, True])
@pytest.mark.parametrize("who", MEMBERS + OUTSIDERS)
def test_only_members_see_a_group_and_only_owners_change_it(
    ada, bea, cy, group, who, members_only, settings
):
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = members_only, True
    scored(ada, 9000)
    client, address = client_of(who, group, ada, bea), group.get_absolute_url()
    of_owners = [path.format(cy.pk) for path in OF_OWNERS]
    opened = [
        each for each in OF_MEMBERS + of_owners if client.get(address + each).status_code == 200
    ]
    assert opened == (OF_MEMBERS if who in MEMBERS else [])

    topic = f"group-top3.{group.pk}/{EASY.key}"
    assert ("9.000" in client.get("/live/", {"topic": topic}).text) == (who in MEMBERS)
    panel = client.post("/leaderboard/top3-panel/", {"group": group.code})
    assert (topic in panel.text) == (who in MEMBERS)

    before = list(Group.objects.values()), list(Membership.objects.values())
    for path in of_owners:
        assert (group.name in agree(client, group, path, name="Mine").text) == (who in MEMBERS)
    assert (list(Group.objects.values()), list(Membership.objects.values())) == before


@pytest.mark.parametrize("rest", ["1", "/", "x/y", "9" * 30 + "/easy.classic.all.any", "{}/none"])
def test_a_topic_that_names_nothing_gives_nothing(ada_client, group, rest):
    assert ada_client.get("/live/", {"topic": "group-top3." + rest.format(group.pk)}).json() == {}
