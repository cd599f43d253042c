"""The game that a party's screen plays after a round."""

import re

import pytest
from django.core.signing import Signer
from django.test import Client

from accounts import changes
from contests import limits
from contests.parties import hosting, winning_game
from contests.rooms.models import Room
from contests.tests.partying import game_of, join, party_of
from contests.tests.playing import clear_some, win
from games.watching.tests.reading import positions_in
from leaderboard.groups.tests.grouping import make_group
from tests.cast import sign_in


@pytest.fixture
def playing(ada, bea, clock):
    party, zoe = party_of(ada, "Zoë")
    join(party, "Bea", bea)
    hosting.start_round(party)
    clock.advance(limits.COUNTDOWN)
    return party, game_of(party, zoe), game_of(party, bea)


def screen_of(party):
    return Client().get(f"{party.get_absolute_url()}screen/").text


def moves_on(party):
    return (found := re.search(r'data-moves="([^"]+)"', screen_of(party))) and found[1]


@pytest.mark.parametrize("members_only", [False, True])
def test_a_guests_win_is_played_once_the_round_is_over(playing, clock, settings, members_only):
    settings.SWEEPER_MEMBERS_ONLY, settings.SWEEPER_GUESTS = members_only, True
    party, zoes, _ = playing
    win(zoes)
    assert not moves_on(party)
    assert not positions_in(screen_of(party))
    address = f"/party/winners/{Signer(salt=winning_game._SALT).sign(zoes.public_id)}/"
    assert Client().get(address).status_code == 404

    hosting.end_round(party, clock.now)
    assert moves_on(party) == address
    assert "Zoë</bdi> won round 1" in screen_of(party)
    assert len(Client().get(address).json()) == zoes.move_count
    assert Client().get(f"/party/winners/{zoes.public_id}/").status_code == 404
    hosting.start_round(party)
    assert not moves_on(party)


def test_without_a_finisher_it_is_the_furthest_run_and_never_a_banned_players(playing, bea, clock):
    party, _, beas = playing
    clear_some(beas, 20)
    hosting.end_round(party, clock.now)
    assert beas.public_id in (address := moves_on(party))
    changes.ban(bea)
    assert not moves_on(party)
    assert Client().get(address).status_code == 404


def test_a_groups_game_stays_in_the_group(playing, ada, bea, clock):
    party, _, beas = playing
    win(beas)
    hosting.end_round(party, clock.now)
    address = moves_on(party)
    Room.objects.update(group=make_group(ada, bea))
    assert Client().get(address).status_code == 404
    assert sign_in(Client(), ada).get(address).status_code == 200
