import email
from email.policy import default
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from sweeper_site.tests.mail_server import MailServer, make_certificate


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("mail") / "certificate.pem")


@pytest.fixture
def trusted(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    return certificate


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtps"])
def test_a_reset_link_goes_out_with_the_public_address(configure, client, ada, trusted, scheme):
    with MailServer(scheme, trusted) as server:
        configure(SWEEPER_SMTP_URL=server.url, SWEEPER_PUBLIC_URL="https://sweeper.example.org")
        client.post(
            reverse("account_reset_password"),
            {"email": ada.email},
            secure=True,
            headers={"Host": "localhost:81"},
        )
    heard = server.plain if scheme == "smtp" else server.encrypted
    assert "AUTH PLAIN AHNpdGUAc2VjcmV0" in heard
    assert "From: Sweeper <sweeper@sweeper.example.org>" in heard
    assert "https://sweeper.example.org/accounts/password/reset/key/" in heard


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_server_with_an_unknown_certificate_is_not_told_the_password(
    configure, certificate, scheme
):
    with MailServer(scheme, certificate) as server:
        configure(SWEEPER_SMTP_URL=server.url)
        with pytest.raises(CommandError, match="certificate verify failed"):
            call_command("sendtestemail", "ada@example.org")
    assert "AUTH" not in server.plain + server.encrypted


def test_a_refused_password_is_explained(configure, trusted):
    with MailServer("smtps", trusted, AUTH="535 Wrong password") as server:
        configure(SWEEPER_SMTP_URL=server.url)
        with pytest.raises(CommandError, match=r"Wrong password.*SWEEPER_SMTP_URL"):
            call_command("sendtestemail", "ada@example.org")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("mines@example.org", "mines@example.org"),
        ("Mines, Inc. < mines@example.org >", '"Mines, Inc." <mines@example.org>'),
        ('"Mines"<mines@example.org>', "Mines <mines@example.org>"),
        ("Démineur <mines@example.org>", "Démineur <mines@example.org>"),
    ],
)
def test_the_sender_works_as_people_type_it(configure, certificate, typed, sent):
    with MailServer("smtp", certificate) as server:
        configure(SWEEPER_SMTP_URL=server.url, SWEEPER_MAIL_FROM=typed)
        call_command("sendtestemail", "ada@example.org", stdout=(said := StringIO()))
    message = email.message_from_string(server.plain.partition("data\r\n")[2], policy=default)
    assert message["From"] == sent
    assert "took the mail" in said.getvalue()


@pytest.mark.parametrize(
    "env", [{"SWEEPER_LAN": "true"}, {"SWEEPER_PUBLIC_URL": "https://sweeper.example.org"}]
)
def test_a_test_mail_that_would_go_nowhere_is_refused(configure, env):
    configure(**env)
    with pytest.raises(CommandError, match="sends no mail: set SWEEPER_SMTP_URL"):
        call_command("sendtestemail", "ada@example.org")
