import pytest
from django.test import Client

from accounts.forms import set_address
from accounts.tests.forms import errors, link_in, sign_in, sign_up
from tests.cast import PASSWORD


def change(client, email, password=PASSWORD):
    return client.post("/accounts/email/", {"email": email, "password": password})


def address(player):
    player.refresh_from_db()
    return player.email


@pytest.fixture
def link(ada_client, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    change(ada_client, "new@example.org")
    assert mailoutbox[0].to == ["new@example.org"]
    return link_in(mailoutbox[0].body)


def test_a_change_replaces_the_old_address_everywhere(ada, ada_client):
    set_address(ada, ada.email, verified=True)
    assert change(ada_client, " New@Example.org ").url == "/account/"
    assert "new@example.org" in ada_client.get("/account/").text
    assert sign_in(Client(), "new@example.org").url == "/play/"
    assert errors(sign_in(Client(), "ada@example.org"))
    assert sign_up(Client(), email="ada@example.org").url == "/play/"


def test_a_change_needs_the_password(ada, ada_client):
    assert list(errors(change(ada_client, "new@example.org", "wrong"))) == ["password"]
    assert address(ada) == "ada@example.org"


@pytest.mark.parametrize("verification", ["none", "mandatory"])
def test_another_players_address_cannot_be_taken(ada, bea, ada_client, settings, verification):
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    assert "Another account" in errors(change(ada_client, "BEA@example.org"))["email"]
    assert address(ada) == "ada@example.org"


def test_with_verification_the_change_waits_for_its_link(ada, ada_client, link):
    assert "new@example.org" in ada_client.get(link).text
    assert address(ada) == "ada@example.org"
    ada_client.post(link)
    assert address(ada) == "new@example.org"
    assert sign_in(Client(), "new@example.org").url == "/play/"
    assert "That link is used" in ada_client.get(link, follow=True).text


def test_a_link_is_for_one_account(bea, link):
    (client := Client()).force_login(bea)
    client.post(link)
    assert address(bea) == "bea@example.org"


def test_a_link_loses_to_whoever_took_the_address_meanwhile(ada, bea, ada_client, link):
    set_address(bea, "new@example.org", verified=False)
    assert "Another account" in ada_client.post(link, follow=True).text
    assert address(ada) == "ada@example.org"
