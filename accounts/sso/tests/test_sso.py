import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import requests
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from accounts import changes, deletion
from accounts.models import Player
from accounts.sso.tests import local_provider
from accounts.tests.forms import errors, export_of, link_in, sign_up, signed_in
from accounts.two_step.tests.phone import code, give_two_step
from tests import cast
from tests.cast import PASSWORD, make_guest, make_pupil
from tests.site import ROOT

pytestmark = pytest.mark.django_db

START, NAME, CONFIRM = "/accounts/sso/", "/accounts/sso/name/", "/accounts/sso/confirm/"
LINK, UNLINK = "/account/sso/", "/account/sso/unlink/"


@pytest.fixture(scope="module")
def environment():
    with local_provider.running() as environment:
        yield environment


@pytest.fixture(autouse=True)
def site(environment, configure):
    configure(**environment)
    return lambda **more: configure(**environment | more)


def answer_for(client, subject, start=START, **fields):
    """The address to which the provider sends the browser back."""
    away = client.post(start, fields)["Refresh"].removeprefix("0; url=")
    back = requests.post(away, {"sub": subject}, allow_redirects=False).headers["Location"]
    assert urlsplit(back).path == "/accounts/sso/callback/"
    return back


def visit(client, subject, start=START, **fields):
    return client.get(answer_for(client, subject, start, **fields), follow=True)


def join(client, subject="cleo", **fields):
    visit(client, subject)
    return client.post(NAME, {"username": subject, "email": f"{subject}@example.org", **fields})


def link(client, subject):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return visit(client, subject, LINK)


def signs_in_as(subject):
    visit(client := Client(), subject)
    return signed_in(client)


def test_a_newcomer_picks_a_name_and_comes_back_without_a_password(client):
    page = visit(client, "cleo", next="/daily/")
    assert page.context["form"]["username"].value() == "cleo"
    assert not Player.objects.exists()
    assert client.post(NAME, {"username": "Cleo7", "email": "cleo@example.org"}).url == "/daily/"
    assert not Player.objects.get().has_usable_password()
    assert signs_in_as("cleo") == "Cleo7"


def test_only_the_providers_id_is_kept_and_exported(client, environment):
    visit(client, "cleo")
    assert not any(part in str(dict(client.session)) for part in ("Lindqvist", "token"))
    join(client)
    kept = {"issuer": environment["SWEEPER_OIDC_URL"].rstrip("/"), "subject": "cleo"}
    assert SocialAccount.objects.get().extra_data == kept
    assert export_of(client)["single_sign_on"][0].items() > kept.items()


@pytest.mark.parametrize("name", ["ADA", "Adm1n", "a", "Аnna", "x" * 21])
def test_a_name_meets_the_usual_rules(client, ada, name):
    assert errors(join(client, username=name)).keys() == {"username"}
    assert client.post(NAME, {"username": "cleo", "email": "cleo@example.org"}).url == "/play/"


def test_a_name_taken_at_the_last_moment_stores_nothing(client, ada, monkeypatch):
    monkeypatch.setattr("accounts.forms.free_name", lambda name: name)
    assert "just taken" in client.get(join(client, username="ada").url).text
    assert (Player.objects.count(), SocialAccount.objects.count()) == (1, 0)


def test_an_address_is_not_suggested_as_a_public_name(client):
    assert not visit(client, "mailname").context["form"]["username"].value()


def test_an_equal_address_links_nothing_where_addresses_are_confirmed(client, ada, site):
    site(SWEEPER_VERIFY_EMAIL=1)
    EmailAddress.objects.create(user=ada, email=ada.email, verified=True, primary=True)
    assert join(client, "ada", username="ada2").status_code in {200, 302}
    assert not signed_in(client)
    assert (Player.objects.count(), SocialAccount.objects.count()) == (1, 0)


def test_an_equal_address_links_nothing(client, ada):
    EmailAddress.objects.create(user=ada, email=ada.email, verified=True, primary=True)
    assert "link Hill School" in errors(join(client, "ada", username="ada2"))["email"]
    assert not signed_in(client)
    assert not SocialAccount.objects.exists()


def test_the_typed_address_is_the_accounts_only_one(client):
    join(client, "vera", email="home@example.org")
    assert Player.objects.get().email == "home@example.org"
    assert EmailAddress.objects.values_list("email", "verified").get() == (
        "home@example.org",
        False,
    )


def test_only_an_address_that_the_provider_has_not_verified_is_confirmed(site, mailoutbox):
    site(SWEEPER_VERIFY_EMAIL=1)
    assert join(Client(), "vera").url == "/play/"
    assert join(Client(), "cleo").url == "/accounts/confirm-email/"
    assert [mail.to for mail in mailoutbox] == [["cleo@example.org"]]
    assert not signs_in_as("cleo")


def test_a_player_links_after_giving_their_password_and_unlinks(ada_client):
    assert ada_client.post(LINK).url.startswith("/accounts/reauthenticate/")
    assert "Your accounts are linked." in link(ada_client, "vera").text
    assert signs_in_as("vera") == "ada"
    assert Player.objects.get().email == "ada@example.org"
    ada_client.post(UNLINK)
    assert not signs_in_as("vera")


def test_a_reset_by_mail_shuts_out_whoever_signed_up_with_that_address(client, mailoutbox):
    join(Client(), "cleo", email="dora@example.org")
    client.post("/accounts/password/reset/", {"email": "dora@example.org"})
    form = client.get(link_in(mailoutbox[0].body)).url
    page = client.post(form, {"password1": PASSWORD, "password2": PASSWORD}, follow=True)
    assert "You can link it again" in page.text
    assert signs_in_as("cleo") == ""
    client.post("/accounts/login/", {"login": "dora@example.org", "password": PASSWORD})
    link(client, "dora")
    assert signs_in_as("dora") == "cleo"


def test_another_players_link_cannot_be_taken(ada_client):
    join(Client())
    assert "linked to another player" in link(ada_client, "cleo").text
    assert signs_in_as("cleo") == "cleo"


def test_a_pupil_cannot_link(client, ada):
    client.force_login(make_pupil("anna", ada))
    assert "Hill School" not in client.get("/account/").text
    assert client.post(LINK).status_code == 403


def test_visitors_and_guests_can_only_sign_in():
    for client in (Client(), cast.sign_in(Client(), make_guest())):
        for path in (LINK, UNLINK, CONFIRM):
            assert client.post(path).url.startswith("/?next=")
        assert client.get(NAME).url == "/accounts/login/"


def test_a_ban_holds(client):
    join(Client())
    changes.ban(Player.objects.get())
    assert "banned" in visit(client, "cleo").text
    assert "_auth_user_id" not in client.session
    assert client.get(NAME).status_code == 302


def test_a_ban_holds_after_unlinking_and_for_as_long_as_it_lasts(ada, ada_client):
    for _ in range(2):
        link(ada_client, "cleo")
        ada_client.post(UNLINK)
    visit(waiting := Client(), "cleo")
    changes.ban(ada)
    waiting.post(NAME, {"username": "cleo", "email": "cleo@example.org"})
    join(Client())
    assert Player.objects.count() == 1
    assert "banned" in visit(Client(), "cleo").text
    changes.unban(ada)
    assert join(Client()).url == "/play/"


def test_a_link_made_by_mistake_does_not_tie_its_person_to_a_later_ban(ada, ada_client):
    link(ada_client, "cleo")
    ada_client.post(UNLINK)
    join(Client())
    changes.ban(ada)
    assert signs_in_as("cleo") == "cleo"


def test_a_removed_link_is_exported_and_goes_with_the_account(ada, ada_client):
    link(ada_client, "cleo")
    ada_client.post(UNLINK)
    assert [each["is_linked"] for each in export_of(ada_client)["single_sign_on"]] == [False]
    deletion.mark_deleted(ada)
    assert not SocialAccount.objects.exists()


def test_the_second_step_is_asked_for_too(client):
    join(Client())
    give_two_step(Player.objects.get())
    visit(client, "cleo")
    assert not signed_in(client)
    client.post("/accounts/two-step/", {"code": code()})
    assert signed_in(client) == "cleo"


def test_it_can_be_the_only_way_into_a_members_only_site(client, site):
    site(SWEEPER_SIGN_UP="sso", SWEEPER_MEMBERS_ONLY=1)
    assert sign_up(client, next="/daily/").url == "/?next=%2Fdaily%2F"
    assert not Player.objects.exists()
    assert "New here?" in client.get("/").text
    assert join(client).url == "/play/"


def test_the_join_code_is_asked_for(client, site):
    site(SWEEPER_JOIN_CODE="7b")
    assert errors(join(client, join_code="8b")).keys() == {"join_code"}
    assert join(client, join_code=" 7B").url == "/play/"


def test_closed_sign_up_takes_no_newcomer_but_players_link(ada_client, site):
    visit(waiting := Client(), "cleo")
    site(SWEEPER_SIGN_UP="closed")
    waiting.post(NAME, {"username": "cleo", "email": "cleo@example.org"})
    assert Player.objects.count() == 1
    assert "sign-up is closed" in visit(Client(), "cleo").text
    link(ada_client, "cleo")
    assert signs_in_as("cleo") == "ada"


@pytest.mark.parametrize(
    "path",
    ["/account/delete/", "/accounts/email/", "/accounts/password/set/", "/account/two-step/on/"],
)
def test_the_provider_stands_in_for_a_password(client, path):
    join(client)
    assert client.post(path, {"password1": PASSWORD}).url.startswith(CONFIRM)
    assert "prompt=login" in client.post(CONFIRM)["Refresh"]
    assert "not the Hill School account" in visit(client, "vera", CONFIRM, next=path).text
    assert client.get(path).url.startswith(CONFIRM)
    assert visit(client, "cleo", CONFIRM, next=path).redirect_chain == [(path, 302)]


def test_a_confirmation_runs_out(client, settings):
    join(client)
    visit(client, "cleo", CONFIRM)
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    assert client.post("/account/delete/").url.startswith(CONFIRM)


def test_a_player_without_a_password_changes_their_address_and_leaves(client):
    join(client)
    visit(client, "cleo", CONFIRM)
    client.post("/accounts/email/", {"email": "new@example.org"})
    assert Player.objects.get().email == "new@example.org"
    assert client.post("/account/delete/").url == "/"
    assert (Player.objects.count(), SocialAccount.objects.count()) == (0, 0)
    assert join(client).url == "/play/"


def test_unlinking_waits_for_a_password(client):
    join(client)
    assert "Choose a password first" in client.post(UNLINK, follow=True).text
    visit(client, "cleo", CONFIRM)
    client.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    client.post(UNLINK)
    assert not signs_in_as("cleo")


def test_an_answer_works_once_and_only_in_the_browser_that_asked(client):
    join(Client())
    back = answer_for(client, "cleo")
    assert "another browser" in Client().get(back, follow=True).text
    assert client.get(back).url == "/play/"
    client.post("/accounts/logout/")
    assert "too old" in client.get(back, follow=True).text
    assert not signed_in(client)


def test_the_same_id_at_another_provider_is_another_person(site):
    join(Client())
    with local_provider.running() as other:
        site(**other)
        assert not signs_in_as("cleo")


def test_a_provider_that_goes_down_half_way_is_named_and_no_code_is_logged(client, site, caplog):
    with local_provider.running() as other:
        site(**other)
        back = answer_for(client, "cleo")
    assert "Hill School is not answering" in client.get(back, follow=True).text
    ours = "".join(each.message for each in caplog.records if each.name.startswith("accounts"))
    assert "SWEEPER_OIDC_URL" in ours
    assert "code=" not in ours


def test_a_code_that_the_provider_refuses_is_logged_by_its_reason(client, caplog):
    back = answer_for(client, "cleo").replace("code=", "code=x")
    assert "did not accept" in client.get(back, follow=True).text
    assert "Single sign-on failed: invalid_grant" in caplog.messages


@pytest.mark.parametrize("path", ["nothing", "jwks?/.well-known/"])
def test_an_address_that_describes_no_provider_gets_a_message(client, site, environment, path):
    site(SWEEPER_OIDC_URL=environment["SWEEPER_OIDC_URL"] + path)
    assert "is not answering" in client.post(START, follow=True).text


def test_visits_to_the_provider_are_limited(client, limits, monkeypatch):
    monkeypatch.setattr(limits.VISITS_TO_THE_PROVIDER, "most", 1)
    assert [client.post(START).status_code for _ in range(2)] == [200, 429]


def test_a_start_loads_none_of_the_heavy_libraries():
    script = (
        "import os, sys, django; os.environ['DJANGO_SETTINGS_MODULE'] = 'tests.settings';"
        "django.setup(); import accounts.urls;"
        "print(*{'requests', 'jwt', 'oauthlib', 'fido2', 'qrcode'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).split() == []
