"""The teacher's routes, asked with a real class and pupil by everyone else."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts import changes
from leaderboard.classes import slips
from leaderboard.classes.urls import urlpatterns
from leaderboard.groups import members
from tests.cast import make_guest, make_player, sign_in


@pytest.mark.parametrize("members_only", ["0", "1"])
@pytest.mark.parametrize("who", ["stranger", "guest", "member", "classmate", "pupil", "banned"])
def test_only_the_teacher_gets_in(teacher, group, slip, pupil, configure, who, members_only):
    configure(SWEEPER_MEMBERS_ONLY=members_only)
    members.add(group, [classmate := make_player("cleo")])
    people = {"guest": make_guest(), "member": make_player("max"), "classmate": classmate}
    client = Client()
    if player := (people | {"pupil": pupil, "banned": teacher}).get(who):
        sign_in(client, player)
    if who == "banned":
        changes.ban(teacher)
    known = {"code": group.code, "slug": "flags"}
    fields = {"pupil": pupil.pk, "key": slips.new_key(), "names": "Ben", "class": group.code}
    for route in urlpatterns:
        arguments = {name: known[name] for name in route.pattern.converters}
        path = reverse(f"classes:{route.name}", kwargs=arguments, query={"class": group.code})
        for response in (client.get(path, fields), client.post(path, fields)):
            to_sign_in = response.get("Location", "").startswith("/?next=")
            assert to_sign_in or response.status_code in (404, 405), path
    assert list(teacher.pupils.all()) == [pupil]
    assert slip.signs_in()
