from smtplib import SMTPDataError, SMTPRecipientsRefused
from unittest import mock

import pytest
from django.test import Client

from accounts.tests.forms import errors, sign_in, sign_up
from tests.cast import PASSWORD, make_player


def reset(client, email="ada@example.org"):
    return client.post("/accounts/password/reset/", {"email": email})


FORMS = {
    "sign-up": lambda own: sign_up(Client()),
    "taken address": lambda own: sign_up(Client(), email="ada@example.org"),
    "sign-in": lambda own: sign_in(Client()),
    "reset": lambda own: reset(Client()),
    "unknown address": lambda own: reset(Client(), "nobody@example.org"),
    "change": lambda own: own.post("/accounts/email/", {"email": "a@b.org", "password": PASSWORD}),
}
FAILURES = [
    (ConnectionRefusedError(), "did not take it"),
    (SMTPDataError(554, b"No"), "did not take it"),
    (SMTPRecipientsRefused({}), "refused the address"),
]


@pytest.mark.parametrize("send", FORMS.values(), ids=FORMS)
def test_a_form_says_that_its_mail_was_refused_and_can_be_sent_again_at_once(
    ada_client, settings, mailoutbox, send
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    for failure, cause in FAILURES:
        with mock.patch("django.core.mail.EmailMessage.send", side_effect=failure):
            refused = send(ada_client)
        assert cause in errors(refused)["__all__"]
        assert cause in refused.text
        assert "sent to" not in refused.text
    assert send(ada_client).status_code == 302
    assert len(mailoutbox) == 1


@pytest.mark.parametrize("sign_up_is", ["open", "code", "closed"])
def test_a_reset_mail_tells_of_a_ban_and_invites_only_where_one_can_join(
    client, db, settings, mailoutbox, sign_up_is
):
    settings.SWEEPER_SIGN_UP = sign_up_is
    make_player("ada", status="banned")
    assert reset(client, "ADA@example.org").url == reset(client, "nobody@example.org").url
    banned, unknown = (mail.body for mail in mailoutbox)
    assert "has banned" in banned
    assert "http" not in banned
    assert "no account has it" in unknown
    assert ("/accounts/signup/" in unknown) == (sign_up_is != "closed")


def test_without_mail_no_page_promises_any(client, ada, settings, mailoutbox):
    settings.SWEEPER_CAN_MAIL = False
    pages = [client.post("/accounts/password/reset/", {"email": ada.email}, follow=True)]
    for path in ("password/reset", "password/reset/done", "confirm-email"):
        pages.append(client.get(f"/accounts/{path}/"))
    for page in pages:
        assert "ask an admin" in page.text
        assert "Check your email" not in page.text
        assert "we will send" not in page.text
    assert not mailoutbox
