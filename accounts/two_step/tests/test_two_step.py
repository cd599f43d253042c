import json
import re
from io import StringIO

import pytest
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from accounts import changes, deletion
from accounts.tests.forms import HTMX, errors, export_of, link_in, sign_in, signed_in
from accounts.two_step.tests.phone import KEY, code, give_two_step
from tests import cast
from tests.cast import PASSWORD, make_player

pytestmark = pytest.mark.django_db

ASK, INDEX = "/accounts/two-step/", "/account/two-step/"
ON, OFF, CODES = f"{INDEX}on/", f"{INDEX}off/", f"{INDEX}codes/"


def confirm(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})


def offered_key(client):
    return re.search('id="app-key".*?>(.*?)<', client.get(ON).text)[1]


def recovery_codes(client):
    return re.findall(r"<li><code>(\d+)<", client.get(CODES).text)


def turn_on(client):
    confirm(client)
    key = offered_key(client)
    assert client.post(ON, {"code": code(key)}).url == CODES
    return key


def gets_in_with(typed, name="ada"):
    sign_in(client := Client(), name)
    client.post(ASK, {"code": typed})
    return signed_in(client) == name


def test_turning_it_on_takes_the_password_and_a_right_code(ada_client):
    assert ada_client.get(ON).url.startswith("/accounts/reauthenticate/")
    confirm(ada_client)
    key = offered_key(ada_client)
    assert "wrong" in errors(ada_client.post(ON, {"code": code(key, 300)}))["code"]
    assert not Authenticator.objects.exists()
    assert offered_key(ada_client) == key
    assert ada_client.post(ON, {"code": code(key)}).url == CODES
    assert ada_client.post(ON, {"code": code(key)}).url == INDEX
    assert gets_in_with(code(key))


def test_turning_it_on_ends_the_other_sessions(ada, ada_client):
    other = cast.sign_in(Client(), ada)
    turn_on(ada_client)
    assert (signed_in(ada_client), signed_in(other)) == ("ada", "")


def test_a_password_alone_opens_nothing(client):
    give_two_step(make_player("root", is_staff=True, is_superuser=True))
    assert sign_in(client, "root", headers=HTMX, next="/admin/")["HX-Redirect"] == ASK
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == ASK
    assert client.post(ASK, {}).url == ASK
    assert client.post(ASK, {"code": code()}).url == "/admin/"
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize(
    "retype",
    [
        lambda digits: f" {digits[:3]} {digits[3:]}\n",
        lambda digits: f"\u200e{digits[:3]}\xa0{digits[3:]}",
        lambda digits: "".join(chr(ord(digit) + 0xFEE0) for digit in digits),
    ],
    ids=["spaces", "pasted", "full-width"],
)
def test_a_code_works_as_it_is_typed_and_only_once(ada, retype):
    give_two_step(ada)
    digits = code()
    assert gets_in_with(retype(digits))
    assert not gets_in_with(digits)


def test_wrong_codes_are_counted_across_browsers_and_passwords(ada, client, limits):
    give_two_step(ada)
    for _ in range(limits.WRONG_CODES.most):
        assert not gets_in_with("1")
    ada.set_password(PASSWORD)
    ada.save()
    sign_in(client)
    assert "Too many wrong codes" in errors(client.post(ASK, {"code": code()}))["code"]


def test_a_recovery_code_works_once_and_not_after_new_ones(ada_client):
    turn_on(ada_client)
    first, second, *rest = recovery_codes(ada_client)
    assert gets_in_with(first)
    assert not gets_in_with(first)
    assert ada_client.get(f"{CODES}download/").text.split() == [second, *rest]
    assert ada_client.get(f"{CODES}new/").status_code == 200
    ada_client.post(f"{CODES}new/")
    assert not gets_in_with(second)
    assert len(recovery_codes(ada_client)) == 10


def test_a_session_left_open_can_neither_read_the_codes_nor_turn_it_off(ada, ada_client):
    turn_on(ada_client)
    ada.refresh_from_db()
    left = cast.sign_in(Client(), ada)
    answers = [left.get(CODES), left.get(f"{CODES}download/"), left.post(OFF)]
    assert {each.url.partition("?")[0] for each in answers} == {"/accounts/reauthenticate/"}
    assert Authenticator.objects.count() == 2


def test_turning_it_off_and_on_again_gives_a_new_key(ada_client):
    key = turn_on(ada_client)
    assert ada_client.get(OFF).status_code == 200
    assert [ada_client.post(OFF).url for _ in range(2)] == [INDEX, INDEX]
    assert not Authenticator.objects.exists()
    assert offered_key(ada_client) != key


def test_a_ban_between_the_steps_holds(ada, client):
    give_two_step(ada)
    sign_in(client)
    changes.ban(ada)
    client.post(ASK, {"code": code()})
    assert "_auth_user_id" not in client.session


def test_an_unban_between_the_steps_does_not_skip_confirming_the_address(ada, client, configure):
    configure(SWEEPER_VERIFY_EMAIL=1)
    give_two_step(ada)
    changes.ban(ada)
    asked = sign_in(client)
    changes.unban(ada)
    client.post(ASK, {"code": code()}, follow=True)
    assert not signed_in(client)
    assert asked.url == reverse("account_email_verification_sent")


@pytest.mark.parametrize("path", [ASK, "/"])
def test_whoever_waits_at_the_code_when_it_is_removed_can_sign_in_anew(ada, client, path):
    give_two_step(ada)
    sign_in(client)
    call_command("removetwostep", "ada", stdout=StringIO())
    assert 'name="password"' in client.get(path, follow=True).text
    sign_in(client)
    assert signed_in(client) == "ada"


def test_a_reset_link_does_not_get_past_it(ada, client, mailoutbox):
    give_two_step(ada)
    client.post("/accounts/password/reset/", {"email": ada.email})
    form = client.get(link_in(mailoutbox[0].body)).url
    client.post(form, {"password1": "An0ther-one", "password2": "An0ther-one"})
    assert sign_in(client, password="An0ther-one").url == ASK


def test_it_works_on_a_members_only_site(ada, configure):
    configure(SWEEPER_MEMBERS_ONLY=1)
    give_two_step(ada)
    assert gets_in_with(code())


def test_the_setting_holds_staff_back_until_they_have_it(client, ada, configure):
    configure(SWEEPER_STAFF_TWO_STEP=1)
    client.force_login(make_player("root", is_staff=True, is_superuser=True))
    guarded = ["/admin/", reverse("moderation:queue"), reverse("tournaments:new")]
    assert {client.get(path).url for path in guarded} == {INDEX}
    assert "requires two-step" in client.get(INDEX).text
    assert cast.sign_in(Client(), ada).get("/play/").status_code == 200
    turn_on(client)
    assert client.get("/admin/").status_code == 200
    assert INDEX not in {client.get(path).get("Location") for path in guarded}
    client.post(OFF)
    assert client.get("/admin/").url == INDEX
    client.post("/accounts/logout/")
    assert not signed_in(client)


def test_the_command_lets_one_player_in(ada, bea, client):
    give_two_step(ada)
    give_two_step(bea)
    for answer in ("can now sign in", "Nothing changed"):
        call_command("removetwostep", " ADA ", stdout=(said := StringIO()))
        assert answer in said.getvalue()
    assert sign_in(client).url == "/play/"
    assert Authenticator.objects.get().user == bea
    with pytest.raises(CommandError, match="No player is called zed"):
        call_command("removetwostep", "zed")


def test_neither_the_export_nor_the_admin_has_the_key(ada, ada_client):
    give_two_step(ada)
    exported = export_of(ada_client)
    assert [each["type"] for each in exported["two_step"]] == ["totp"]
    assert KEY not in json.dumps(exported)
    admin = cast.sign_in(Client(), make_player("root", is_staff=True, is_superuser=True))
    for table in ("mfa/authenticator", "socialaccount/socialaccount"):
        assert admin.get(f"/admin/{table}/").status_code == 404
    deletion.mark_deleted(ada)
    assert not Authenticator.objects.exists()
