import logging

import pytest
from django.test import Client
from django.urls import reverse

from sweeper_site.logs import DiscreetFormatter
from tests.cast import PASSWORD

SECRET = "s3cret"


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    caplog.set_level(logging.DEBUG, "sweeper_site")
    return caplog


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("route", "arguments"),
    [
        ("account_reset_password_from_key", ["1", SECRET]),
        ("account_confirm_email", [SECRET]),
        ("confirm_new_email", [SECRET]),
    ],
)
def test_a_mailed_link_is_hidden_even_when_django_logs_it(log, route, arguments):
    Client(enforce_csrf_checks=True).post(reverse(route, args=arguments))
    assert "Forbidden (CSRF cookie not set.): /accounts/" in log.text
    assert "[hidden]" in log.text
    assert SECRET not in log.text


def test_a_request_is_logged_without_its_query_or_form(client, ada, log):
    client.post(f"/?code={SECRET}", {"login": "ada", "password": PASSWORD})
    assert "127.0.0.1 POST / 302" in log.text
    assert SECRET not in log.text
    assert PASSWORD not in log.text


@pytest.mark.django_db
def test_a_path_cannot_forge_a_line(client, log):
    client.get("/x%0AERROR forged")
    assert "forged" in log.text
    assert "\nERROR" not in log.text


def test_a_password_in_a_traceback_is_hidden(log):
    address = f"redis://:{SECRET}@cache.example.org/0"
    logging.getLogger("live").error("It failed", exc_info=ValueError(address))
    assert "ValueError: redis://:[hidden]@cache.example.org/0" in log.text
