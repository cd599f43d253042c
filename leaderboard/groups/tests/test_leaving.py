"""Members who leave, are banned or are deleted, and what becomes of their group."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import changes, deletion, export
from accounts.models import Player
from leaderboard.groups import members
from leaderboard.groups.models import Group
from leaderboard.groups.tests.grouping import agree, make_group, names
from leaderboard.tests.reading import text_of
from tests.cast import make_pupil, sign_in


def asked(client, group):
    return text_of(client.get(f"/groups/{group.code}/leave/"))


def test_a_member_leaves_and_a_double_tap_ends_well(bea_client, group):
    assert "takes over" not in asked(bea_client, group)
    assert "You have left Chess club." in agree(bea_client, group, "leave/").text
    assert agree(bea_client, group, "leave/").redirect_chain == [("/groups/", 302)]
    assert names(group) == ["ada", "cyd"]


def test_the_only_owner_is_told_who_takes_over_and_that_is_no_banned_player(ada_client, bea, group):
    changes.ban(bea)
    assert "cyd has been here longest" in asked(ada_client, group)
    agree(ada_client, group, "leave/")
    assert names(group, is_owner=True) == ["cyd"]


def test_the_last_member_is_told_that_the_group_goes(ada, ada_client):
    group = make_group(ada)
    assert "the group is deleted" in asked(ada_client, group)
    agree(ada_client, group, "leave/")
    assert not Group.objects.exists()


def test_pupils_leave_with_their_teacher_and_keep_them(ada, bea, bea_client):
    group = make_group(ada, bea, pia := make_pupil("pia", bea), make_pupil("pat", ada))
    assert "1 in this group" in asked(bea_client, group)
    agree(bea_client, group, "leave/")
    assert names(group) == ["ada", "pat"]
    assert Player.objects.get(pk=pia.pk).teacher == bea


def test_a_pupil_who_leaves_keeps_their_teacher(ada):
    group = make_group(ada, pia := make_pupil("pia", ada))
    agree(sign_in(Client(), pia), group, "leave/")
    assert (names(group), Player.objects.get(pk=pia.pk).teacher) == (["ada"], ada)


def test_a_banned_owner_is_hidden_and_replaced_and_returns_as_an_owner(ada, bea_client, group):
    changes.ban(ada)
    assert "2 members bea Owner cyd" in text_of(bea_client.get(group.get_absolute_url()))
    changes.unban(ada)
    assert names(group, is_owner=True) == ["ada", "bea"]


def test_a_class_waits_for_its_banned_teacher(ada, bea):
    group = make_group(ada, bea, pia := make_pupil("pia", ada))
    changes.ban(ada)
    assert names(group, is_owner=True) == ["ada"]
    members.remove(group, bea)
    members.remove(group, pia)
    assert Group.objects.exists()


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_a_deleted_player_hands_over_and_leaves_no_empty_group(ada, group, is_cut_short):
    make_group(ada, name="Alone")
    if is_cut_short:
        deletion.mark_deleted(ada)
        assert "bea" in names(group, is_owner=True)
        deletion.finish_interrupted()
    else:
        deletion.erase(ada)
    assert list(Group.objects.all()) == [group]
    assert (names(group), names(group, is_owner=True)) == (["bea", "cyd"], ["bea"])


def test_the_export_has_the_players_groups_and_no_invitation(ada, group):
    text = "".join(export.as_json(ada, timezone.now()))
    [own] = json.loads(text)["groups"]
    assert (own["name"], own["code"], own["is_owner"]) == ("Chess club", group.code, True)
    assert group.invitation not in text


def test_prune_deletes_only_groups_that_nobody_has_been_able_to_open_for_long(ada, bea, cy):
    make_group(ada), make_group(ada, bea, name="In use"), make_group(cy, name="Banned lately")
    changes.ban(ada), changes.ban(cy)
    Player.objects.filter(pk=ada.pk).update(sessions_ended_at=timezone.now() - timedelta(401))
    call_command("prune", stdout=(said := StringIO()))
    assert "Groups without members deleted: 1" in said.getvalue()
    assert sorted(map(str, Group.objects.all())) == ["Banned lately", "In use"]
