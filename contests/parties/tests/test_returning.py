"""The host gives a place back to a guest who has lost their cookie."""

import re

import pytest
from django.test import Client

from accounts.models import Player
from contests.parties import hosting
from contests.tests.partying import game_of, join, party_of, phone, press, table_of
from contests.tests.playing import win


@pytest.fixture
def party(ada, clock):
    """Mia has won its first round."""
    made, mia = party_of(ada, "Mia")
    hosting.start_round(made)
    clock.advance(seconds=5)
    win(game_of(made, mia))
    return made


@pytest.fixture
def give_back(party, ada_client):
    """The address that the host's list has beside Mia."""
    page = ada_client.get(party.get_absolute_url()).text
    return re.search(r'id="give-back-\d+"[^>]* href="([^"]+)"', page)[1]


@pytest.fixture
def code(give_back, ada_client):
    return re.search(r'id="return-code"[^>]*>(\w+)<', ada_client.get(give_back).text)[1]


def take_back(client, party, code):
    return press(client, party, "return", key=code)


def test_a_new_phone_gets_the_place_and_its_points_through_a_locked_door(party, code, ada_client):
    press(ada_client, party, "lock")
    new_phone = Client()
    assert (
        f'href="{party.get_absolute_url()}return/"' in new_phone.get(party.get_absolute_url()).text
    )
    for _double_tap in range(2):
        page = take_back(new_phone, party, f" {code[:4]} {code[4:]}".upper())
        assert 'id="own-place"' in page.text
    assert table_of(party) == [(1, "Mia", 150)]
    replay = re.search(r'id="own-replay"[^>]* href="([^"]+)"', page.text)[1]
    assert new_phone.get(replay).status_code == 200
    assert "wrong, used or too old" in take_back(Client(), party, code).text


def test_a_board_in_progress_comes_along(party, code):
    hosting.start_round(party)
    board = game_of(party, party.members.get().player)
    assert f'data-game="{board.public_id}"' in take_back(Client(), party, code).text
    board.refresh_from_db()
    assert board.player == party.members.get().player


def test_one_who_has_joined_again_meanwhile_keeps_the_points_of_both(party, code, clock):
    client, _ = phone(party, "Mia again")
    hosting.start_round(party)
    clock.advance(seconds=5)
    win(game_of(party, party.members.last().player))
    hosting.end_round(party, clock.now)
    take_back(client, party, code)
    assert table_of(party) == [(1, "Mia", 300)]


def test_a_code_lasts_five_to_ten_minutes(party, code, clock):
    clock.advance(minutes=5)
    # Its answer is lost, which does not spend it.
    assert Client().post(f"{party.get_absolute_url()}return/", {"key": code}).status_code == 307
    clock.advance(minutes=5)
    assert "too old" in take_back(Client(), party, code).text


@pytest.mark.parametrize("typed", ["", "22222222", "\0", "x" * 5000])
def test_a_wrong_code_says_so_and_makes_no_guest(party, typed):
    before = Player.everyone.count()
    assert "wrong, used or too old" in take_back(Client(), party, typed).text
    assert Player.everyone.count() == before


def test_only_the_host_sees_a_code_and_cannot_spend_it(party, give_back, code, ada_client):
    for client in (Client(), phone(party, "Leo")[0]):
        page = client.get(give_back)
        assert (page.status_code, code in page.text) == (403, False)
    assert "the host’s browser" in take_back(ada_client, party, code).text


def test_an_accounts_place_is_never_given_away(party, bea, ada_client):
    address = f"{party.get_absolute_url()}return/{join(party, 'Bee', bea).memberships.get().pk}/"
    assert address not in ada_client.get(party.get_absolute_url()).text
    assert 'id="return-code"' not in ada_client.get(address, follow=True).text
