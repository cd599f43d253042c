"""Single sign-on through a real provider on this machine, and two-step sign-in."""

from urllib.parse import parse_qs, urlsplit

from accounts.sso.tests import local_provider
from accounts.two_step.tests.phone import code
from tests.browser.tab import PHONE
from tests.browser.test_accounts import submit
from tests.cast import PASSWORD, make_player


def press(tab, selector):
    tab.page.locator(selector).wait_for()
    tab.page.wait_for_load_state()
    tab.page.locator(selector).press("Enter")


def check_looks(tab):
    assert tab.accessibility_faults() == []
    assert not tab.scrolls_sideways()


def test_signing_in_through_a_provider(visit, start_site, ada):
    with local_provider.running() as provider:
        site = start_site(**provider, SWEEPER_SIGN_UP="sso", SWEEPER_LOG_LEVEL="debug")
        tab, asked = visit("/", via=site, **PHONE), []
        tab.page.on("request", lambda request: asked.append(urlsplit(request.url)))
        # The provider's page names a style sheet on the internet.
        tab.page.route("https://**", lambda route: route.abort())
        check_looks(tab.go("/?next=/daily/"))

        press(tab, "#sso button")
        press(tab, "button[value=deny]")
        tab.expect(".messages").to_contain_text("cancelled or not allowed")

        press(tab.go("/?next=/daily/"), "#sso button")
        press(tab, "button[value=cleo]")
        tab.expect("#newcomer [name=email]").to_have_value("cleo@example.org")
        tab.page.wait_for_load_state()
        submit(tab, "#newcomer", username="Ada")
        tab.expect("#newcomer .errorlist").to_have_text("That name is taken.")
        check_looks(tab)
        submit(tab, "#newcomer", username="Cleo")
        tab.expect(".player-name").to_have_text("Cleo")
        assert tab.page.url == f"{site.url}/daily/"

        check_looks(tab.go("/account/"))
        press(tab, "a[href='/account/delete/']")
        tab.expect("h1").to_have_text("Confirm that it is you")
        press(tab, "#sso button")
        press(tab, "button[value=cleo]")
        tab.expect("h1").to_have_text("Delete Cleo?")
        press(tab, "#sign-out")

    press(tab, "#sso button")
    tab.expect(".messages").to_contain_text("Hill School is not answering")
    tab.page.wait_for_load_state()
    submit(tab, "#sign-in", login="ada", password=PASSWORD)
    tab.expect(".player-name").to_have_text("ada")

    codes = [each for url in asked for each in parse_qs(url.query).get("code", [])]
    assert len(codes) == 2
    log = site.log.read_text()
    assert not any(each in log for each in [*codes, provider["SWEEPER_OIDC_CLIENT_SECRET"]])


def test_two_step_sign_in_guards_the_admin(visit, start_site):
    site = start_site(SWEEPER_STAFF_TWO_STEP="1", SWEEPER_LOG_LEVEL="debug")
    root = make_player("root", is_staff=True, is_superuser=True)
    tab = visit("/admin/", root, via=site, color_scheme="dark", **PHONE)
    tab.expect("main").to_contain_text("requires two-step sign-in")
    press(tab, "#two-step")
    submit(tab, "#confirm", password=PASSWORD)
    key = tab.page.inner_text("#app-key")
    tab.page.wait_for_load_state()
    check_looks(tab)
    submit(tab, "#code-form", code=code(key, seconds_ahead=30))
    tab.expect("#recovery-codes li").to_have_count(10)
    spare = tab.page.locator("#recovery-codes li").first.inner_text()
    check_looks(tab)

    other = visit("/admin/", via=site)
    submit(other, "#sign-in", login="root", password=PASSWORD)
    other.expect("#code-form").to_be_visible()
    submit(other.go("/admin/"), "#code-form", code="12345")
    other.expect("#code-form .errorlist").to_contain_text("That code is wrong")
    check_looks(other)
    submit(other, "#code-form", code=spare)
    other.expect("h1").to_have_text("Admin")
    assert not any(each in site.log.read_text() for each in (key, spare))
