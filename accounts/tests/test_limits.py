import pytest
from django.core.management import call_command
from django.test import Client

from accounts.passwords import LeanArgon2PasswordHasher
from accounts.tests.forms import errors, sign_in, sign_up, signed_in
from tests.cast import PASSWORD

pytestmark = pytest.mark.django_db


def test_a_class_behind_one_address_signs_up_and_then_in_with_typos(monkeypatch):
    monkeypatch.setattr(LeanArgon2PasswordHasher, "memory_cost", 8)
    pupils = [f"pupil{number}" for number in range(40)]
    for name in pupils:
        assert errors(sign_up(Client(), name, "weak", email=f"{name}@example.org"))
        assert sign_up(Client(), name, email=f"{name}@example.org").url == "/play/"
    for name in pupils[:10] + pupils[:1] * 5:
        assert "do not match" in errors(sign_in(Client(), name, "typo"))["__all__"]
    for name in pupils:
        assert sign_in(Client(), name).url == "/play/"


def test_one_account_gets_ten_guesses_however_it_is_named_and_reached(client, ada, bea):
    for number in range(10):
        login = ["ada", "ADA", "ada@example.org"][number % 3]
        host = {"Host": f"localhost:{8000 + number}"}
        response = sign_in(client, login, "guess", f"192.0.2.{number}", host)
        assert "do not match" in errors(response)["__all__"]
    assert "Too many" in errors(sign_in(client, address="192.0.2.99"))["__all__"]
    sign_in(client, "bea")
    assert signed_in(client) == "bea"


def test_past_the_limit_for_an_address_a_page_says_to_wait(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    sign_up(client, "")
    response = sign_up(client)
    assert response.status_code == 429
    assert "Wait a minute" in response.text


def test_a_password_from_the_command_line_lifts_a_lock_out(client, ada, monkeypatch, limits):
    monkeypatch.setattr(limits.WRONG_PASSWORDS, "most", 1)
    sign_in(client, password="wrong")
    assert "Too many" in errors(sign_in(client))["__all__"]
    monkeypatch.setattr("getpass.getpass", lambda prompt: "N3w-lighthouse")
    call_command("changepassword", " ADA ")
    assert sign_in(client, password="N3w-lighthouse").url == "/play/"


def test_the_limit_on_a_network_is_named_and_spares_other_networks(
    client, ada, monkeypatch, limits
):
    monkeypatch.setattr(LeanArgon2PasswordHasher, "memory_cost", 8)
    for number in range(60):
        assert "do not match" in errors(sign_in(client, f"nobody{number}"))["__all__"]
    assert "from your network: the limit is 60 a minute" in errors(sign_in(client))["__all__"]
    assert sign_in(client, address="192.0.2.1").url == "/play/"


def test_right_passwords_use_up_nothing_and_guesses_come_back(ada, limits, monkeypatch):
    monkeypatch.setattr(limits.WRONG_PASSWORDS, "most", 2)
    monkeypatch.setattr(limits.WRONG_PASSWORDS, "seconds", 120)
    for password in ("wrong", PASSWORD, PASSWORD):
        sign_in(Client(), password=password)
    assert "do not match" in errors(sign_in(Client(), password="wrong"))["__all__"]
    assert "Too many" in errors(sign_in(Client()))["__all__"]
    later = limits.time() + 120
    monkeypatch.setattr(limits, "time", lambda: later)
    assert sign_in(Client()).url == "/play/"


def test_the_ipv6_addresses_of_one_network_share_a_limit(ada, limits, monkeypatch):
    monkeypatch.setattr(limits.WRONG_PASSWORDS_OF_A_NETWORK, "most", 1)
    sign_in(Client(), "nobody", address="2001:db8::1")
    assert "your network" in errors(sign_in(Client(), address="2001:db8::2"))["__all__"]
    assert sign_in(Client(), address="2001:db8:0:1::1").url == "/play/"


def test_changes_of_address_are_limited(ada_client, limits):
    statuses = [ada_client.post("/accounts/email/").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert ada_client.get("/accounts/email/").status_code == 200


def test_no_ten_minutes_hold_more_than_ten_guesses(ada, limits, monkeypatch):
    monkeypatch.setattr(LeanArgon2PasswordHasher, "memory_cost", 8)
    began = limits.time()

    def guesses_heard(seconds, count):
        monkeypatch.setattr(limits, "time", lambda: began + seconds)
        answers = [errors(sign_in(Client(), password="wrong"))["__all__"] for _ in range(count)]
        return sum("do not match" in answer for answer in answers)

    assert [guesses_heard(0, 1), guesses_heard(300, 10), guesses_heard(599, 1)] == [1, 9, 0]
    assert guesses_heard(600, 2) == 1
