import pytest
from django.conf import settings
from django.utils import translation

from accounts.models import Player
from games.tests import playing
from sweeper_site.tests.access_rules import example_arguments
from sweeper_site.tests.test_access import ROUTES, address
from tests import pseudo_language
from tests.browser.tab import PHONE
from tests.cast import PASSWORD, make_player
from tests.site import Site
from tests.stack.servers import find_program

# What each browser asks for, and the site's language and decimal mark for it.
BROWSERS = {"en-GB": ("en", "."), "es-ES": ("es", ","), "de-AT": ("de", ",")}
BROWSERS["zh-CN"] = ("zh-hans", ".")

# Controls whose words spill out of them or are cut, and what reaches past the window's edge.
BROKEN = """() => [...document.querySelectorAll('.button, .tabs > *, .site-header a, .badge, h1')]
    .filter(each => each.checkVisibility() && !each.closest('.visually-hidden, .scrolls'))
    .filter(each => !each.matches('.player-name'))
    .filter(each => {
        const words = document.createRange();
        words.selectNodeContents(each);
        const [inner, outer] = [words, each].map(one => one.getBoundingClientRect());
        const spills = inner.width > outer.width + 2;
        return spills || outer.right > document.documentElement.clientWidth + 1 || outer.left < -1;
    })
    .map(each => each.id || each.textContent.trim())"""

# Buttons of the game page whose one word is on two lines.
SPLIT_WORDS = """() => [...document.querySelectorAll('.actions .button, #next .button')]
    .filter(each => each.checkVisibility() && !/\\s/.test(each.innerText.trim()))
    .filter(each => {
        const words = document.createRange();
        words.selectNodeContents(each);
        const line = parseFloat(getComputedStyle(each).fontSize);
        return words.getBoundingClientRect().height > 1.9 * line;
    })
    .map(each => each.innerText)"""


def said_in(language, text):
    with translation.override(language):
        return translation.gettext(text)


def sign_up(tab, name, email):
    tab.page.click("#show-sign-up")
    fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    for field, value in fields.items():
        tab.page.fill(f"#sign-up [name={field}]", value)
    tab.page.press("#sign-up [name=password2]", "Enter")
    tab.expect_status("idle")


def test_jose_and_li_ming_win_while_four_viewers_watch_each_in_their_own_language(visit):
    viewers = {asked: visit("/leaderboard/?level=easy", locale=asked) for asked in BROWSERS}
    for viewer in viewers.values():
        viewer.page.evaluate("window.notReloaded = true")
    assert len({said_in(language, "Watch the replay") for language, _ in BROWSERS.values()}) == 4

    jose, li_ming = visit("/", locale="es-ES"), visit("/", locale="en-GB")
    li_ming.page.click("#open-languages")
    with li_ming.page.expect_navigation():
        li_ming.page.click("#languages [value=zh-hans]")
    assert li_ming.page.url == f"{li_ming.url}/"

    for tab, name, language in [(jose, "José", "es"), (li_ming, "李明", "zh-hans")]:
        sign_up(tab, name, f"{language}@example.org")
        tab.start(40)
        tab.win()
        tab.expect("#verdict").to_contain_text(said_in(language, "Congratulations!"))
        flag = tab.page.locator("#board [data-tile=flag]").first
        assert flag.get_attribute("aria-label") == said_in(language, "flag") != "flag"
        seconds = f"{tab.game().time_ms / 1000:.3f}"
        for asked, (own, mark) in BROWSERS.items():
            time = viewers[asked].expect(f"#top3 li:has-text('{name}') .time")
            time.to_contain_text(seconds.replace(".", mark))
            time.to_have_attribute("title", said_in(own, "Watch the replay"))
    assert all(viewer.page.evaluate("window.notReloaded") for viewer in viewers.values())
    assert Player.objects.get(username="李明").language == "zh-hans"


def test_every_page_bears_words_that_are_two_fifths_longer(visit):
    find_program("xgettext")
    ada = make_player("ada", is_staff=True, is_superuser=True, language=pseudo_language.CODE)
    examples = example_arguments(playing.won_game(ada))
    paths = sorted({address(route, examples) for route in ROUTES})
    broken, pages = {}, 0
    with Site(settings.DATA_DIR, pseudo_language.COMMAND) as site:
        player = visit("/account/", ada, via=site, reduced_motion="reduce")
        visitor = visit("/", via=site, reduced_motion="reduce", locale=pseudo_language.CODE)
        for tab, path in [(visitor, "/"), (visitor, "/try/"), *((player, path) for path in paths)]:
            if tab is player and not is_a_page(tab, path):
                continue
            pages += 1
            tab.go(path).expect("html").to_have_attribute("lang", pseudo_language.CODE)
            for screen in (PHONE["viewport"], {"width": 1366, "height": 768}):
                tab.page.set_viewport_size(screen)
                tab.page.evaluate("new Promise(requestAnimationFrame)")
                if faults := tab.page.evaluate(BROKEN) + ["the page"] * tab.scrolls_sideways():
                    broken[path, screen["width"]] = faults
        for tab in (player, visitor):
            tab.page.close()
    assert pages > 20
    assert not broken, "\n".join(f"{where}: {what}" for where, what in broken.items())


@pytest.mark.parametrize("asked", BROWSERS)
def test_a_phones_header_and_buttons_keep_their_words_whole(visit, ada, asked):
    playing.started_game(ada)
    tab = visit("/play/", ada, locale=asked, reduced_motion="reduce", **PHONE)
    tab.lose()
    tab.expect("#retry").to_be_visible()
    assert not tab.page.evaluate(SPLIT_WORDS)
    assert not tab.scrolls_sideways()
    links = tab.go("/leaderboard/").page.locator(".site-nav a").all()
    assert len({link.bounding_box()["y"] for link in links}) == 1


def is_a_page(tab, path):
    """Not a fragment, a file, a redirect or an error."""
    response = tab.page.request.get(tab.url + path, max_redirects=0)
    return response.status == 200 and response.body().lstrip().startswith(b"<!doctype html>")


def test_choosing_a_language_keeps_the_sign_up_tab_and_where_it_leads(visit):
    tab = visit("/?next=/daily/")
    tab.page.click("#show-sign-up")
    tab.page.click("#open-languages")
    tab.page.click("#languages [value=de]")
    tab.expect("html").to_have_attribute("lang", "de")
    tab.expect("#sign-up").to_be_visible()
    tab.expect("#sign-up [name=next]").to_have_value("/daily/")
