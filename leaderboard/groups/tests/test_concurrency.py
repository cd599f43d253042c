"""Real threads and commits. SQLite takes turns by itself, so these matter most on PostgreSQL."""

from contextlib import suppress
from functools import partial

import pytest

from leaderboard.groups import limits, members
from leaderboard.groups.models import Group
from leaderboard.groups.tests.grouping import make_group, names
from leaderboard.tests.test_concurrency import at_once
from tests.cast import make_player

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_last_place_goes_to_one(ada, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    group = make_group(ada)

    def join(player):
        with suppress(members.Refused):
            members.join(group, player)

    at_once(*[partial(join, make_player(f"p{n}")) for n in range(3)])
    assert len(names(group)) == 2


def test_two_owners_who_leave_together_leave_an_owner(ada, bea, group):
    members.make_owner(group, bea)
    at_once(*[partial(members.remove, group, each) for each in (ada, bea)])
    assert names(group) == names(group, is_owner=True) == ["cyd"]


def test_a_form_that_arrives_twice_at_once_makes_one_group(ada):
    at_once(*[partial(members.create_once, ada, "Office", "UTC")] * 2)
    assert Group.objects.count() == 1
