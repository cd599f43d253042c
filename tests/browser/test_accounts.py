import json
import re

import pytest
from django.contrib.sessions.models import Session

from accounts.passwords import RULES
from accounts.tests.test_passwords import EXAMPLES
from games.tests.playing import won_game
from tests.browser.tab import PHONE
from tests.cast import PASSWORD


def submit(tab, form, **fields):
    for name, value in fields.items():
        tab.page.fill(f"{form} [name={name}]", value)
    tab.page.keyboard.press("Enter")


def sign_up_form(visit, **options):
    tab = visit("/", **options)
    tab.page.click("#show-sign-up")
    return tab


def test_the_forms_switch_in_place_and_keep_what_was_typed(visit):
    tab = visit("/")
    tab.page.fill("#sign-in [name=login]", "ada")
    tab.page.click("#show-sign-up")
    tab.expect("#sign-in").to_be_hidden()
    tab.expect("#sign-up [name=username]").to_be_focused()
    tab.page.click("#show-sign-in")
    tab.expect("#sign-up").to_be_hidden()
    tab.expect("#sign-in [name=login]").to_have_value("ada")


def test_a_refused_sign_up_loses_nothing_and_the_name_is_checked_while_typing(visit, ada):
    tab = sign_up_form(visit)
    tab.page.keyboard.type("ADA")
    tab.expect("#sign-up [role=status]").to_have_text("That name is taken.")
    submit(tab, "#sign-up", email="cleo@example.org", password1=PASSWORD, password2=PASSWORD)
    tab.expect("#sign-up .errorlist").to_have_text("That name is taken.")
    tab.expect("#sign-up [name=username]").to_be_focused()
    tab.expect("#sign-up [role=alert]").to_have_text("Username: That name is taken.")
    tab.expect("#sign-up [data-met]").to_have_count(len(RULES))
    tab.page.fill("#sign-up [name=username]", "cleo")
    tab.expect("#sign-up [role=alert]").to_have_count(0)
    tab.expect("#sign-up [role=status]").to_have_text("cleo is free.")
    tab.page.keyboard.press("Enter")
    tab.expect(".player-name").to_have_text("cleo")


def test_the_ticks_agree_with_the_server(visit):
    page = sign_up_form(visit).page
    for password, broken in EXAMPLES.items():
        page.fill("#sign-up [name=password1]", password)
        unticked = page.locator("[data-pattern]:not([data-met])")
        patterns = unticked.evaluate_all("rules => rules.map(rule => rule.dataset.pattern)")
        assert patterns == [rule.pattern for rule in RULES if rule.code in broken], password


def test_the_forms_work_without_scripts(visit):
    tab = sign_up_form(visit, java_script_enabled=False)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    submit(tab, "#sign-up", username="cleo", email="cleo@example.org", **passwords)
    tab.expect(".player-name").to_have_text("cleo")


def test_an_expired_session_leads_back_to_the_same_game(visit, ada):
    tab = visit("/play/?level=medium", player=ada)
    game = tab.start()
    tiles = tab.tiles()
    hidden_tile = tab.centre(tiles.index("."))
    Session.objects.all().delete()
    tab.page.mouse.click(*hidden_tile, button="right")
    tab.page.wait_for_url(re.compile(r"/\?next="))
    submit(tab, "#sign-in", login="ada", password="wrong")
    tab.expect("#sign-in .errorlist").to_contain_text("do not match")
    submit(tab, "#sign-in", password=PASSWORD)
    tab.expect("#board").to_have_attribute("data-game", game.public_id)
    assert tab.tiles().replace("F", ".") == tiles


@pytest.mark.parametrize(
    ("has_scripts", "heading"), [(True, "Play Minesweeper"), (False, "That form had expired")]
)
def test_a_stale_form_is_sent_again_or_else_explained(visit, ada, has_scripts, heading):
    tab = visit("/", java_script_enabled=has_scripts)
    tab.page.context.clear_cookies()
    submit(tab, "#sign-in", login="ada", password=PASSWORD)
    tab.expect("h1").to_have_text(heading)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_fit_a_phone_and_are_accessible(visit, ada, bea, scheme):
    report = f"/games/{won_game(bea).public_id}/report/"
    tab = sign_up_form(visit, **PHONE, color_scheme=scheme)
    submit(tab, "#sign-up", password1="weak")
    tab.expect("#sign-up .errorlist").to_have_count(4)
    assert (tab.accessibility_faults(), tab.scrolls_sideways()) == ([], False)
    tab.sign_in_as(ada)
    for path in ["/account/", "/accounts/password/change/", report, "/nowhere/"]:
        tab.go(path)
        assert (tab.accessibility_faults(), tab.scrolls_sideways()) == ([], False), path


def test_the_export_downloads_whole_from_its_worker(visit, ada):
    tab = visit("/account/", ada)
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Download").click()
    assert json.loads(download.value.path().read_text())["account"]["username"] == "ada"
