import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from accounts.models import Player
from accounts.tests.forms import sign_up
from tests.cast import PASSWORD, make_guest, make_player, sign_in

pytestmark = pytest.mark.django_db


def browser(language):
    return Client(headers={"Accept-Language": language, "Accept": "text/html"})


def language_of(response):
    assert f'<html lang="{response["Content-Language"]}"' in response.text
    return response["Content-Language"]


def choose(client, language, page="/"):
    headers = {"Referer": f"http://testserver{page}"}
    return client.post("/accounts/language/", {"language": language}, headers=headers)


def in_language(language, text):
    with translation.override(language):
        assert translation.gettext(text) != text
        return translation.gettext(text)


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-MX,es;q=0.9", "es"),
        ("de-AT", "de"),
        *[(chinese, "zh-hans") for chinese in ("zh", "zh-CN", "zh-Hans-CN", "zh-SG")],
        ("fr-FR,fr;q=0.9,de;q=0.8,en;q=0.7", "de"),
        *[(other, "en") for other in ("en-GB,de", "fr", "", "*", ";;q")],
    ],
)
def test_a_page_is_in_the_browsers_language(asked, given):
    response = browser(asked).get("/")
    assert language_of(response) == given
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))


def test_so_is_an_error_page():
    response = browser("de").get("/nowhere/")
    assert (response.status_code, language_of(response)) == (404, "de")
    assert 'id="languages"' in response.text


def test_a_visitors_choice_leads_back_to_the_page_and_stays_in_that_browser():
    client = browser("de")
    assert choose(client, "es", "/learn/?a=1").url == "http://testserver/learn/?a=1"
    assert language_of(client.get("/learn/")) == "es"
    assert not Player.everyone.exists()


@pytest.mark.parametrize("language", ["", "fr", "../de", "de\0"])
def test_a_language_that_is_not_offered_is_refused(ada_client, ada, language):
    assert choose(ada_client, language).status_code == 400
    ada.refresh_from_db()
    assert (ada.language, settings.LANGUAGE_COOKIE_NAME in ada_client.cookies) == ("", False)


def test_a_players_choice_reaches_a_device_that_is_signed_in_already(ada_client, ada):
    sign_in(phone := browser("de"), ada)
    choose(phone, "es")
    choose(ada_client, "zh-hans")
    assert language_of(phone.get("/play/")) == "zh-hans"


@pytest.mark.parametrize(("before", "here"), [("", "es"), ("de", "de")])
def test_a_guests_choice_changes_no_existing_account(before, here):
    player = make_player("ada", language=before)
    sign_in(client := browser("en"), make_guest())
    choose(client, "es")
    client.post("/", {"login": "ada", "password": PASSWORD})
    player.refresh_from_db()
    assert (player.language, language_of(client.get("/play/"))) == (before, here)


def test_a_guests_choice_goes_to_a_new_account():
    sign_in(client := browser("en"), make_guest())
    choose(client, "es")
    sign_up(client)
    assert Player.objects.get().language == "es"


def test_an_account_without_a_choice_follows_each_browser(ada):
    browser("de").post("/", {"login": "ada", "password": PASSWORD})
    sign_in(other := browser("es"), ada)
    assert language_of(other.get("/play/")) == "es"


def test_a_language_that_the_site_has_dropped_is_passed_over():
    sign_in(client := browser("es"), make_player("ada", language="fr"))
    assert language_of(client.get("/play/")) == "es"


@pytest.mark.parametrize(
    ("fields", "language"),
    [
        ({"language": "de", "sign_in_language": "es"}, "de"),
        ({"sign_in_language": "es"}, "es"),
        ({}, "zh-hans"),
    ],
)
@pytest.mark.parametrize(
    ("status", "subject"),
    [("member", "Choose a new password"), ("banned", "Your account is banned")],
)
def test_mail_is_in_the_recipients_language(fields, language, status, subject, mailoutbox):
    player = make_player("ada", status=status, **fields)
    browser("zh").post("/accounts/password/reset/", {"email": player.email})
    assert [mail.subject for mail in mailoutbox] == [f"[Sweeper] {in_language(language, subject)}"]


def test_signing_up_notes_the_language_for_mail():
    fields = {"username": "ada", "email": "ada@example.org"}
    browser("de").post("/accounts/signup/", fields | {"password1": PASSWORD, "password2": PASSWORD})
    assert Player.objects.values_list("language", "sign_in_language").get() == ("", "de")


@pytest.mark.parametrize("language", ["es", "de", "zh-hans"])
def test_the_switcher_names_each_language_in_itself(client, db, language):
    page = client.get("/", headers={"Accept-Language": language}).text
    for name in ("English", "Español", "Deutsch", "简体中文"):
        assert f">{name}</button>" in page
