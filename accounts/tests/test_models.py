import re

import pytest
from django.db import IntegrityError, connection

from accounts import changes
from accounts.models import REMOVED, Player, name_columns
from accounts.sessions import SignIn, ended
from accounts.signals import player_changed
from accounts.tests.forms import sign_in, signed_in


@pytest.fixture
def announced():
    seen = []

    def note(player, **kwargs):
        seen.append((player.username, player.is_active))

    player_changed.connect(note)
    yield seen
    player_changed.disconnect(note)


@pytest.mark.parametrize(
    "fields", [{"username": "ADA"}, {"username": "cleo", "email": "ADA@example.org"}]
)
def test_the_database_refuses_a_twin_in_another_case(ada, fields):
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(**fields, **name_columns(fields["username"]))])


def test_the_database_refuses_a_new_name_that_looks_like_another(ada):
    with pytest.raises(IntegrityError):
        Player.objects.create(username="аdа")


def test_a_name_is_looked_up_by_its_index(ada):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    found = Player.objects.filter(username__iexact="ADA")
    assert list(found) == [ada]
    assert re.search("(?i)index.*name_key", found.explain(), re.DOTALL)


def test_a_new_name_or_a_ban_is_announced_once(ada, bea, announced):
    changes.rename(ada, "Ada")
    ada.theme = "dark"
    ada.save()
    changes.ban(ada)
    changes.unban(ada)
    assert announced == [("Ada", True), ("Ada", False), ("Ada", True)]


def test_unbanning_revives_no_session_and_no_socket(ada, ada_client):
    socket = SignIn.of(ada, ada_client.session.session_key)
    assert ended([socket]) == []
    older_copy = Player.objects.get()
    changes.ban(ada)
    changes.unban(older_copy)
    assert not signed_in(ada_client)
    sign_in(ada_client)
    newer = SignIn.of(Player.objects.get(), ada_client.session.session_key)
    assert ended([newer, socket]) == [socket]


def test_banned_and_deleted_players_are_found_by_their_index(ada):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "removed_players" in Player.everyone.filter(REMOVED).values("pk").explain()
