import pytest
from django.test import Client

from accounts.tests.forms import HTMX, errors, sign_in, sign_up, signed_in


def test_the_landing_page_holds_both_forms(client, db):
    text = client.get("/").text
    assert 'id="sign-in"' in text
    assert 'id="sign-up"' in text


def test_a_signed_in_player_goes_straight_to_the_game(ada_client):
    assert ada_client.get("/").url == "/play/"


@pytest.mark.parametrize("login", ["ada", " ADA ", "ada@example.org", " Ada@Example.ORG\t"])
def test_name_or_address_signs_in_as_people_type_them(client, ada, login):
    assert sign_in(client, login).url == "/play/"
    assert signed_in(client) == "ada"


@pytest.mark.parametrize("given", ["cleo@xn--bcher-kva.example", "Cleo@Bücher.example"])
def test_an_accented_domain_is_one_address_however_a_browser_spells_it(db, given, mailoutbox):
    sign_up(Client(), email=given)
    for typed in ["cleo@xn--bcher-kva.example", "cleo@BÜCHER.example"]:
        assert sign_in(Client(), typed).url == "/play/"
        assert "Another account" in errors(sign_up(Client(), "other", email=typed))["email"]
        Client().post("/accounts/password/reset/", {"email": typed})
        assert "/reset/key/" in mailoutbox.pop().body


@pytest.mark.parametrize(
    "login", ["", "nobody", "a\0da", "ad_", "%", "é" * 5000, "ada@", "a@é..", "a@" + "é" * 5000]
)
def test_any_other_login_is_a_form_error(client, ada, login):
    assert errors(sign_in(client, login))
    assert not signed_in(client)


def test_both_forms_carry_the_way_back(client, ada):
    field = '<input type="hidden" name="next" value="/play/?level=hard">'
    assert client.get("/", {"next": "/play/?level=hard"}).text.count(field) == 2
    response = sign_in(client, next="/play/?level=hard", headers=HTMX)
    assert response["HX-Redirect"] == "/play/?level=hard"


@pytest.mark.parametrize(
    "target", ["https://elsewhere.invalid/", "//elsewhere.invalid", "javascript:1", "http://["]
)
def test_the_way_back_never_leaves_the_site(client, ada, target):
    assert client.get("/", {"next": target}).status_code == 200
    assert sign_in(client, next=target).url == "/play/"


def test_a_banned_player_is_told_so(client, ada):
    ada.status = "banned"
    ada.save()
    assert "This account is banned" in client.get(sign_in(client).url).text
    assert not signed_in(client)


def test_signing_out_takes_a_post_with_the_token(ada):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ada)
    client.get("/accounts/logout/")
    assert "That form had expired" in client.post("/accounts/logout/").text
    assert signed_in(client) == "ada"
    client.post(
        "/accounts/logout/", headers={"X-CSRFToken": client.cookies["sweeper_csrftoken"].value}
    )
    assert not signed_in(client)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("/leaderboard/?level=hard&a=%22", "/?next=/leaderboard/%3Flevel%3Dhard%26a%3D%2522"),
        ("/accounts/password/reset/?next=/daily/", "/?next=/daily/"),
        ("/accounts/password/reset/", "/"),
        ("/nowhere/", "/"),
    ],
)
def test_the_headers_link_leads_back_to_the_page(client, db, page, link):
    assert f'href="{link}">Sign in</a>' in client.get(page).text


def test_a_form_left_open_says_who_is_signed_in_if_that_is_another(ada_client, bea):
    assert "already" not in ada_client.get(sign_in(ada_client, " ADA ").url).text
    assert "signed in as ada already" in ada_client.get(sign_in(ada_client, "bea").url).text
