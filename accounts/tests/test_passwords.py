import unicodedata
from unittest import mock

import pytest
from django.contrib.auth.hashers import check_password, make_password
from django.core.management import call_command
from django.test import Client

from accounts.models import Player
from accounts.passwords import RULES, broken_rules
from accounts.tests.forms import errors, link_in, sign_in, sign_up, signed_in
from tests.cast import PASSWORD

NEW = "N3w-lighthouse"
EXAMPLES = {
    "Tr1-meado": [],
    "Tr1-mea": ["password_too_short"],
    "tr1cky-meadow": ["password_no_upper"],
    "TR1CKY-MEADOW": ["password_no_lower"],
    "Tricky-meadow": ["password_no_digit"],
    "Tr1ckymeadow": ["password_no_special"],
    "Tr1cky meadow": [],
    "Tr1cky_meadow": [],
    "Пароль-٣ключ": [],
    "Tr1cky草地meadow": ["password_no_special"],
    "Tr1ckyme\u0301adow": ["password_no_special"],
    "Tr1-me\u0301a": ["password_too_short"],
    "Tr1💣💣💣💣": ["password_too_short"],
    "": [rule.code for rule in RULES],
}


@pytest.mark.parametrize(("password", "codes"), EXAMPLES.items())
def test_each_rule_is_judged_in_any_script(password, codes):
    assert [rule.code for rule in broken_rules(password)] == codes


def change(client, password, old=PASSWORD):
    data = {"oldpassword": old, "password1": password, "password2": password}
    return client.post("/accounts/password/change/", data)


def reset(client, link, password):
    return client.post(client.get(link).url, {"password1": password, "password2": password})


def reset_link(mailoutbox, email=" ADA@example.org "):
    Client().post("/accounts/password/reset/", {"email": email})
    return link_in(mailoutbox[-1].body)


def test_sign_up_change_and_reset_name_every_broken_rule(ada_client, mailoutbox):
    for response in [
        sign_up(Client(), password="qzx"),
        change(ada_client, "qzx"),
        reset(Client(), reset_link(mailoutbox), "qzx"),
    ]:
        for cause in ["8 characters", "upper-case", "a digit", "special character"]:
            assert cause in errors(response)["password1"]
        assert "lower-case" not in errors(response)["password1"]
        assert response.text.count("data-pattern") == len(RULES)


def test_a_common_password_is_refused_though_it_meets_the_rules(client, db):
    assert errors(sign_up(client, password="P@ssw0rd")) == {
        "password1": "This password is too common."
    }


def test_a_change_needs_the_old_password_and_signs_other_devices_out(ada, ada_client):
    (other := Client()).force_login(ada)
    assert "oldpassword" in errors(change(ada_client, NEW, old="wrong"))
    assert change(ada_client, NEW).url == "/account/"
    assert (signed_in(ada_client), signed_in(other)) == ("ada", "")
    assert sign_in(other, password=NEW).url == "/play/"


def test_a_reset_link_works_once_and_lifts_a_lock_out(client, ada, mailoutbox, limits, monkeypatch):
    monkeypatch.setattr(limits.WRONG_PASSWORDS, "most", 1)
    sign_in(client, password="wrong")
    link = reset_link(mailoutbox)
    assert "Your password is changed" in client.get(reset(client, link, NEW).url).text
    assert "That link no longer works" in client.get(link).text
    assert sign_in(client, password=NEW).url == "/play/"


def test_an_accent_matches_however_the_keyboard_encodes_it():
    password = "Crème-brûlée1"
    assert check_password(unicodedata.normalize("NFD", password), make_password(password))
    assert not check_password("Creme-brulee1", make_password(password))


def test_every_form_with_a_password_names_the_account(ada_client, mailoutbox):
    paths = ["/accounts/password/change/", "/accounts/email/", "/account/delete/"]
    for page in [Client().get(reset_link(mailoutbox), follow=True), *map(ada_client.get, paths)]:
        assert page.text.count('value="ada" autocomplete="username"') == 1


def test_a_new_password_undoes_no_ban_or_rename_made_meanwhile(ada, bea, ada_client):
    def hash_slowly(password):
        Player.objects.filter(pk=player.pk).update(status="banned", username=f"Player{player.pk}")
        return make_password(password)

    with mock.patch("django.contrib.auth.base_user.make_password", hash_slowly):
        player = ada
        change(ada_client, NEW)
        player = bea
        with mock.patch("getpass.getpass", return_value=NEW):
            call_command("changepassword", "bea")
    for player in (ada, bea):
        player.refresh_from_db()
        assert (player.is_active, player.username) == (False, f"Player{player.pk}")
        assert player.check_password(NEW)
