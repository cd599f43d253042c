"""Where single sign-on and two-step sign-in meet the settings, games and classes."""

import pytest
from django.test import Client

from accounts.sso.tests import local_provider
from accounts.sso.tests.test_sso import join
from accounts.tests.forms import sign_in, signed_in
from accounts.two_step.tests.phone import code, give_two_step
from accounts.two_step.tests.test_two_step import ASK, turn_on
from games.tests.playing import won_game
from leaderboard.classes import pupils, slips
from sweeper_site.configuration.variables import SetUpError
from tests import cast
from tests.cast import make_guest, make_player, make_pupil

pytestmark = pytest.mark.django_db

PROVIDER = {
    "SWEEPER_OIDC_URL": "https://id.example.org",
    "SWEEPER_OIDC_CLIENT_ID": "sweeper",
    "SWEEPER_OIDC_CLIENT_SECRET": "the-clients-secret",
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SWEEPER_OIDC_CLIENT_SECRET", ""),
        ("SWEEPER_OIDC_URL", ""),
        ("SWEEPER_OIDC_URL", "id.example.org"),
        ("SWEEPER_OIDC_URL", "http://id.example.org"),
    ],
)
def test_a_provider_setting_that_cannot_work_stops_the_start(read_settings, name, value):
    with pytest.raises(SetUpError, match=name):
        read_settings(**PROVIDER | {name: value})


def test_a_newcomer_from_the_provider_is_asked_about_a_guests_games(client, configure):
    won_game(guest := make_guest())
    with local_provider.running() as environment:
        configure(**environment)
        assert join(cast.sign_in(client, guest)).url.startswith("/account/guest/")


def test_cancelling_keeps_the_guest_and_a_code_leads_to_the_question(ada, client):
    give_two_step(ada)
    won_game(guest := make_guest())
    sign_in(cast.sign_in(client, guest))
    client.post("/accounts/logout/")
    assert client.get("/").status_code == 200
    sign_in(client)
    assert client.post(ASK, {"code": code()}).url.startswith("/account/guest/")


def test_a_teachers_new_password_lets_a_pupil_in(client):
    teacher, key = make_player("teach", is_teacher=True), slips.new_key()
    pupil = make_pupil("anna", teacher)
    turn_on(cast.sign_in(Client(), pupil))
    pupils.give_passwords(teacher, [pupil], key)
    sign_in(client, "anna", slips.password(key, "anna"))
    assert signed_in(client) == "anna"
