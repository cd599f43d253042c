"""Signing in and out as people do: in two tabs, behind a proxy, on a shared computer."""

import pytest

from games.tests.playing import won_game
from tests.browser.test_accounts import sign_up_form, submit
from tests.cast import PASSWORD, make_player


def sign_in(tab, name="ada"):
    submit(tab, "#sign-in", login=name, password=PASSWORD)
    tab.expect(".player-name").to_have_text(name)


def test_forms_left_open_work_after_another_tab_signs_in(visit):
    make_player("ada", is_staff=True, is_superuser=True)
    first = visit("/")
    landing, reset = first.second_tab("/"), first.second_tab("/accounts/password/reset/")
    sign_in(first)
    admin = first.second_tab("/admin/")
    sign_in(landing)
    submit(reset, "main", email="ada@example.org")
    reset.expect("h1").to_have_text("Check your email")
    first.page.click("#sign-out")
    sign_in(first)
    admin.page.click("#sign-out")
    admin.expect("#sign-in").to_be_visible()


@pytest.mark.parametrize("path", ["/account/", "/admin/"])
def test_signing_out_works_behind_a_proxy_that_sends_no_referrer(visit, path):
    def add_header(route):
        response = route.fetch()
        route.fulfill(
            response=response, headers=response.headers | {"referrer-policy": "no-referrer"}
        )

    tab = visit("/account/", make_player("ada", is_staff=True), java_script_enabled=False)
    tab.page.route(f"**{path}", add_header)
    tab.go(path).page.click("#sign-out")
    tab.expect("#sign-in").to_be_visible()


def test_back_shows_nothing_of_a_player_who_has_signed_out(visit, bea):
    tab = sign_up_form(visit)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    submit(tab, "#sign-up", username="cleo", email="cleo@example.org", **passwords)
    tab.expect(".player-name").to_have_text("cleo")
    paths = ["/accounts/email/", "/leaderboard/", f"/games/{won_game(bea).public_id}/", "/account/"]
    for path in paths:
        tab.go(path)
    tab.page.click("#sign-out")
    tab.expect("#sign-in").to_be_visible()
    for _ in range(len(paths) + 2):
        tab.page.go_back()
        tab.expect(".brand").to_be_visible()
        typed = tab.page.evaluate("[...document.querySelectorAll('input')].map(i => i.value)")
        assert "cleo" not in tab.page.content() + str(typed), tab.page.url
    assert tab.page.url == f"{tab.url}/"


def test_a_members_only_site_checks_a_name_once_the_code_is_right(visit, start_site, ada):
    site = start_site(SWEEPER_MEMBERS_ONLY="1", SWEEPER_JOIN_CODE="7b")
    tab = sign_up_form(visit, via=site)
    tab.page.fill("#sign-up [name=join_code]", "7B")
    tab.page.fill("#sign-up [name=password1]", PASSWORD)
    with tab.page.expect_request("**/name-check/") as asked:
        tab.page.fill("#sign-up [name=username]", "ada")
    tab.expect("#sign-up [role=status]").to_have_text("That name is taken.")
    assert asked.value.post_data_json == {"username": "ada", "join_code": "7B"}
