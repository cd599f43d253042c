import logging
import re

import pytest
from django.core import serializers
from django.test import Client
from django.utils import timezone

from accounts import changes, deletion, export
from sweeper_site.api import tokens
from sweeper_site.api.models import Token
from sweeper_site.api.tests.asking import browser_of, program_of, status, with_token
from tests.cast import PASSWORD, make_pupil

pytestmark = pytest.mark.django_db

PAGE = "/account/tokens/"


@pytest.fixture(autouse=True)
def _members_only(settings):
    settings.SWEEPER_MEMBERS_ONLY = True


def confirm(client, address="/accounts/reauthenticate/"):
    return client.post(address, {"password": PASSWORD})


def make(client, name="Club bot"):
    confirm(client)
    shown = re.search('id="token" value="([^"]+)"', client.post(PAGE, {"name": name}).text)
    return shown and shown[1]


def revoke(client):
    return client.post(f"{PAGE}{Token.objects.get().pk}/revoke/")


def test_a_token_is_shown_once_and_works_until_its_player_revokes_it(ada_client, bea):
    assert PAGE in ada_client.get("/account/").text
    secret = make(ada_client)
    page = ada_client.get(PAGE)
    assert ("Club bot" in page.text, secret in page.text) == (True, False)
    assert "no-store" in page["Cache-Control"]
    revoke(browser_of(bea))
    assert status(with_token(secret), "feed") == 200
    revoke(ada_client)
    assert status(with_token(secret), "feed") == 401


def test_a_session_left_open_makes_no_token(ada_client):
    asked = ada_client.post(PAGE, {"name": "Bot"})
    assert not Token.objects.exists()
    page = confirm(ada_client, asked.url)
    assert 'id="token"' in page.text
    assert "no-store" in page["Cache-Control"]
    assert Token.objects.get().name == "Bot"


def test_a_secret_is_not_stored_logged_or_exported(ada_client, ada, caplog):
    caplog.set_level(logging.DEBUG, "sweeper_site")
    secret = make(ada_client)
    assert [status(with_token(secret), each) for each in ("feed", "nothing")] == [200, 404]
    exported = "".join(export.as_json(ada, timezone.now()))
    assert "Club bot" in exported
    assert Token.objects.get().secret_hash not in exported
    assert "/api/v1/" in caplog.text
    assert secret not in exported + caplog.text + serializers.serialize("json", Token.objects.all())


def ban_for_a_while(player):
    changes.ban(player)
    changes.unban(player)


def change_password(player):
    player.set_password("An0ther-harbour")
    player.save()


@pytest.mark.parametrize("end", [changes.ban, ban_for_a_while, change_password, deletion.erase])
def test_what_ends_a_players_sessions_ends_their_tokens(ada, end):
    program = program_of(ada)
    end(ada)
    assert status(program, "feed") == 401
    assert not tokens.of(ada)


def test_a_token_opens_no_page(ada):
    assert program_of(ada).get("/account/").status_code == 302


def test_a_token_works_as_it_is_pasted(ada):
    header = f'bearer  "{tokens.make(ada, "Bot")}" '
    assert status(Client(headers={"Authorization": header}), "feed") == 200


def test_an_ended_token_is_refused_even_where_none_is_needed(ada_client, settings):
    settings.SWEEPER_MEMBERS_ONLY = False
    response = ada_client.get("/api/v1/feed", headers={"Authorization": "Bearer sweeper_0"})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_form_that_is_sent_twice_makes_one_token(ada_client):
    assert [bool(make(ada_client)) for _ in range(2)] == [True, False]
    assert Token.objects.count() == 1


def test_only_working_tokens_count_towards_the_limit(ada_client, ada):
    for _ in range(tokens.MOST_TOKENS):
        program_of(ada)
    confirm(ada_client)
    assert "You can have 10 tokens" in ada_client.post(PAGE, {"name": "More"}).text
    ban_for_a_while(ada)
    assert make(browser_of(ada))
    assert Token.objects.count() == 1


def test_a_pupil_has_no_tokens(ada):
    client = browser_of(make_pupil("pia482", ada))
    assert PAGE not in client.get("/account/").text
    assert client.post(PAGE, {"name": "Bot"}).status_code == 403
