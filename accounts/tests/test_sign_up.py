import pytest
from django.test import Client

from accounts.models import Player
from accounts.tests.forms import HTMX, errors, link_in, sign_in, sign_up, signed_in
from tests.cast import make_player

pytestmark = pytest.mark.django_db


def test_signing_up_signs_in_and_leads_to_the_game(client):
    assert sign_up(client).url == "/play/"
    assert signed_in(client) == "cleo"
    assert Player.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_spaces_are_dropped_and_the_name_keeps_its_case(client):
    sign_up(client, f"\u00a0 {'Cleo' * 5}\t", email=" Cleo@Example.ORG ")
    assert Player.objects.values_list("username", "email").get() == ("Cleo" * 5, "cleo@example.org")


@pytest.mark.parametrize("pasted", ["\u200b{}", "\u202a{} \u202c", "{}\ufe0f", "\ufeff{}\u00ad"])
def test_invisible_characters_pasted_with_a_code_name_or_address_are_dropped(
    settings, mailoutbox, pasted
):
    settings.SWEEPER_SIGN_UP, settings.SWEEPER_JOIN_CODE = "code", "class\u2060 4b"
    name, email, code = map(pasted.format, ["cleo", "cleo@example.org", "“class 4b”"])
    sign_up(Client(), name, email=email, join_code=code)
    assert Player.objects.values_list("username", "email").get() == ("cleo", "cleo@example.org")
    for login in (name, email):
        sign_in(client := Client(), login)
        assert signed_in(client) == "cleo"
    Client().post("/accounts/password/reset/", {"email": email})
    assert "/password/reset/key/" in mailoutbox[-1].body


@pytest.mark.parametrize("name", ["abc", "007", "a_b-c.d", "x" * 20])
def test_good_names_are_taken(client, name):
    sign_up(client, name)
    assert signed_in(client) == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "required"),
        ("ab", "3 to 20"),
        ("x" * 21, "3 to 20"),
        ("_ada", "Start with"),
        ("...", "Start with"),
        ("a da", "no spaces"),
        ("a\nda", "no spaces"),
        ("李", "3 to 20"),
        ("аda", "one alphabet"),
        ("Ли李明", "one alphabet"),
        ("zo" + "\u0316" * 4, "too many accents"),
        ("\u0316ada", "Start with"),
        ("ada🙂", "only letters"),
        ("a@b.org", "only letters"),
        ("<b>", "only letters"),
        ("a\0da", "only letters"),
    ],
)
def test_the_form_and_the_live_check_name_what_is_wrong_with_a_name(client, name, cause):
    assert cause in errors(sign_up(client, name))["username"]
    assert not Player.objects.exists()
    if name:
        assert cause in client.get("/accounts/name-check/", {"username": name}).text


@pytest.mark.parametrize(
    ("email", "cause"),
    [("cleo", "valid email"), ("a\0@x.org", "valid email"), ("c" * 250 + "@x.org", "at most 254")],
)
def test_a_bad_address_is_named(client, email, cause):
    assert cause in errors(sign_up(client, email=email))["email"]


def test_the_live_check_ignores_case_and_spaces(client, ada, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert "is taken" in client.get("/accounts/name-check/", {"username": " ADA "}).text
    assert "Ada2</span> is free" in client.get("/accounts/name-check/", {"username": "Ada2"}).text


def test_a_name_or_address_is_taken_whatever_its_case(client, ada):
    assert errors(sign_up(client, "ADA", email="ADA@example.org")) == {
        "username": "That name is taken.",
        "email": "Another account has that email address.",
    }


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("rival", "email", "field"),
    [("CLEO", "other@example.org", "username"), ("other", "cleo@example.org", "email")],
)
def test_losing_a_race_is_a_form_error(client, monkeypatch, rival, email, field):
    set_password = Player.set_password

    def overtaken(player, password):
        make_player(rival, email=email)
        set_password(player, password)

    monkeypatch.setattr(Player, "set_password", overtaken)
    assert list(errors(sign_up(client))) == [field]
    assert Player.objects.get().username == rival


def test_htmx_gets_only_the_form_back_and_never_the_password(client, ada):
    text = sign_up(client, "ada", "Secr3t-words", headers=HTMX).text
    assert text.strip().startswith('<form id="sign-up"')
    assert "errorlist" in text
    assert "Secr3t-words" not in text


def test_a_closed_site_takes_no_sign_ups(client, settings):
    settings.SWEEPER_SIGN_UP = "closed"
    assert "Sign-up is closed" in sign_up(client).text
    assert not Player.objects.exists()
    assert 'id="sign-up"' not in client.get("/").text
    assert client.get("/accounts/name-check/?username=ada").status_code == 403


def test_a_join_code_is_needed_and_forgives_case_spaces_and_keyboards(client, settings):
    settings.SWEEPER_SIGN_UP, settings.SWEEPER_JOIN_CODE = "code", "Grün 7b"
    assert "Grün 7b" not in client.get("/").text
    assert "required" in errors(sign_up(client))["join_code"]
    assert "not the join code" in errors(sign_up(client, join_code="Röom 8"))["join_code"]
    sign_up(client, join_code=" gru\u0308n７B ")
    assert signed_in(client) == "cleo"


def test_required_verification_admits_a_player_only_after_the_link(client, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    assert sign_up(client).url == "/accounts/confirm-email/"
    assert sign_in(elsewhere := Client(), "cleo").url == "/accounts/confirm-email/"
    assert not signed_in(client)
    assert not signed_in(elsewhere)
    link = link_in(mailoutbox[0].body)
    assert "Confirm" in client.get(link).text
    client.post(link)
    assert sign_in(elsewhere, "cleo").url == "/play/"


def test_a_mistyped_address_is_put_right_by_signing_up_again(client, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    assert "Sign up again" in client.get(sign_up(client, email="cleo@exmaple.org").url).text
    assert "If it is yours" in client.get("/accounts/name-check/?username=CLEO").text
    assert "is taken" in errors(sign_up(Client(), password="An0ther-word"))["username"]
    assert sign_up(client).url == "/accounts/confirm-email/"
    assert [mail.to for mail in mailoutbox] == [["cleo@exmaple.org"], ["cleo@example.org"]]
    assert Client().post(link_in(mailoutbox[0].body)).status_code == 404
    client.post(link_in(mailoutbox[1].body))
    assert signed_in(client) == "cleo"
    assert errors(sign_up(Client(), email="x@example.org")) == {"username": "That name is taken."}
    assert Player.objects.get().email == "cleo@example.org"


@pytest.mark.parametrize(
    "name", ["admin", "AD.min", "Site_Admin", "moderators", "Sweeper", "adm1n", "Ádmin2", "管理员"]
)
def test_a_name_that_passes_for_staff_is_reserved(client, name):
    assert "reserved" in errors(sign_up(client, name))["username"]
    assert "reserved" in client.get("/accounts/name-check/", {"username": name}).text
    assert (
        sign_up(client, name + ("迷" if name == "管理员" else "Fan"), email="fan@example.org").url
        == "/play/"
    )


def test_a_stranger_without_the_code_learns_no_name_or_address(
    client, ada, settings, limits, monkeypatch
):
    settings.SWEEPER_SIGN_UP, settings.SWEEPER_JOIN_CODE = "code", "7b"
    settings.SWEEPER_MEMBERS_ONLY = True
    monkeypatch.setattr(limits.WRONG_JOIN_CODES, "most", 3)

    def check(name, code):
        return client.post("/accounts/name-check/", {"username": name, "join_code": code}).text

    for code in ("", "8a"):
        assert list(errors(sign_up(client, "ada", email=ada.email, join_code=code))) == [
            "join_code"
        ]
        assert check("ada", code) == check("nobody", code)
    silent = client.get("/accounts/name-check/", {"username": "ada", "join_code": "7b"}).text
    assert silent == check("", "")
    assert "is taken" in check("ada", "7B")
    assert "3 to 20" in check("a", "")
    check("ada", "8a")
    assert check("ada", "7b") == silent


def test_with_verification_only_its_owner_learns_that_an_address_is_taken(
    client, ada, settings, mailoutbox
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    assert sign_up(client, email=ada.email).url == "/accounts/confirm-email/"
    assert "has an account already" in mailoutbox[0].body
    assert Player.objects.count() == 1
