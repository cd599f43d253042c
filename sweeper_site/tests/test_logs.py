import contextlib
import logging
import re

import pytest
from django.test import Client
from django.urls import NoReverseMatch, reverse

from sweeper_site.logs import DiscreetFormatter
from sweeper_site.tests.test_access import ROUTES
from tests.cast import PASSWORD

SECRET = "s3cret"
CODE = "abcd2345"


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
    assert "Not Found: /[hidden]" in log.text
    assert "\nERROR" not in log.text


def test_a_password_in_a_traceback_is_hidden(log):
    address = f"redis://:{SECRET}@cache.example.org/0"
    logging.getLogger("live").error("It failed", exc_info=ValueError(address))
    assert "ValueError: redis://:[hidden]@cache.example.org/0" in log.text


def has_code(text):
    return CODE in re.sub(r"%20|\W", "", text).lower()


@pytest.mark.django_db
def test_nothing_that_any_route_is_given_is_logged(log):
    client, asked = Client(enforce_csrf_checks=True), 0
    for name, parameters in ROUTES.items():
        with contextlib.suppress(NoReverseMatch):
            client.post(reverse(name, kwargs=dict.fromkeys(parameters, CODE)))
            asked += bool(parameters)
    assert asked > 40
    assert "): /party/[hidden]/" in log.text
    assert not has_code(log.text)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "typed",
    [
        *("/party/abcd2345/", "/Party/ABCD2345", "/RACES/abcd2345/", "/party//abcd2345/"),
        *("/party/abcd%202345/x", "/paty/abcd2345", "/abcd2345", "/party%20abcd2345"),
        *("/party%5Cabcd2345", "/party/abcd/2345/", "/Accounts/Password/Reset/Key/1-abcd2345/"),
    ],
)
def test_a_code_is_hidden_however_its_address_is_spelt(client, log, typed):
    assert client.get(typed).status_code == 404
    assert "Not Found: /" in log.text
    assert not has_code(log.text)


@pytest.mark.django_db
def test_the_page_that_a_refused_form_came_from_is_logged_without_its_code(log):
    referer = f"https://other.example/party/{CODE}/host/?key={SECRET}"
    Client(enforce_csrf_checks=True).post("/", secure=True, headers={"Referer": referer})
    assert "https://other.example/party/[hidden]/host/[hidden] does not match" in log.text


@pytest.mark.django_db
def test_a_traceback_does_not_repeat_a_code(log, client):
    request = client.get(f"/party/{CODE.upper()}/").wsgi_request
    error = LookupError(f"No room {CODE}")
    logging.getLogger("django.request").error(
        "It failed", exc_info=error, extra={"request": request}
    )
    assert "LookupError: No room [hidden]" in log.text
    assert not has_code(log.text)


def test_daphnes_words_for_a_request_are_hidden(log):
    request = f"<WebRequest at 0x1 method=GET uri=/party/{CODE}/?key={SECRET} clientproto=HTTP/1.1>"
    logging.getLogger("daphne.server").warning("Connection %s took too long.", request)
    assert "uri=/party/[hidden]/[hidden] clientproto" in log.text
