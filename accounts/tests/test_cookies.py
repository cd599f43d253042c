from datetime import timedelta
from unittest import mock

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.models import F
from django.test import Client

from accounts.tests.forms import sign_in

NAME = settings.SESSION_COOKIE_NAME


def pass_days(days):
    Session.objects.update(expire_date=F("expire_date") - timedelta(days))


def test_coming_back_every_day_keeps_a_player_signed_in_at_one_write_a_day(client, ada):
    sign_in(client)
    for _ in range(31):
        pass_days(1)
        assert client.get("/account/").cookies[NAME]["max-age"] == 14 * 24 * 3600
        assert NAME not in client.get("/account/").cookies
    pass_days(14)
    assert client.get("/account/").url == "/?next=/account/"


def test_a_renewal_that_cannot_be_stored_does_not_fail_the_page(ada_client):
    pass_days(1)
    with mock.patch.object(Session, "save", side_effect=OperationalError("disk is full")) as save:
        assert ada_client.get("/account/").status_code == 200
    assert save.called


def test_another_sites_cookies_are_never_written(client, ada):
    theirs = {"sessionid": "of_another_site", "csrftoken": "t" * 32, "messages": "theirs"}
    client.cookies.load(theirs)
    sign_in(client)
    assert (
        "are deleted"
        in client.post("/account/delete/", {"password": "Qu1et-harbour"}, follow=True).text
    )
    assert {name: client.cookies[name].value for name in theirs} == theirs


def test_a_request_that_a_sign_in_overtook_leaves_the_new_cookie_alone(client, ada):
    late = Client()
    late.cookies[NAME] = client.session.session_key
    sign_in(client)
    assert NAME not in late.get("/accounts/name-check/?username=bea").cookies
    assert client.post("/accounts/logout/").cookies[NAME]["max-age"] == 0
