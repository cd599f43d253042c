"""What a browser at the floor, or below it, gets. scripts/javascript/floor.js checks the rest."""

from games.tests import playing
from tests.cast import make_player

ARIA_PROPERTIES = "Object.keys(Element.prototype).filter(name => name.startsWith('aria'))"


def test_only_a_browser_below_the_floor_is_told_that_it_is_too_old(visit):
    tab = visit("/")
    tab.expect("#too-old").to_be_hidden()

    def without_container_queries(route):
        styles = route.fetch().text().replace("(container-type: size)", "(unheard-of: size)")
        route.fulfill(body=styles, content_type="text/css")

    tab.page.route("**/site.css", without_container_queries)
    tab.go("/").expect("#too-old").to_be_in_viewport()


def test_the_wall_plays_without_abort_signal_any(visit):
    game = playing.won_game(make_player("ada"))
    tab = visit("/")
    tab.page.add_init_script("delete AbortSignal.any")
    tab.go("/tv/").expect("#stage").to_have_attribute("data-game", game.public_id)


def test_flag_mode_shows_without_aria_properties(visit):
    tab = visit("/", has_touch=True)
    tab.page.add_init_script(
        f"for (const name of {ARIA_PROPERTIES}) delete Element.prototype[name]"
    )
    tab.go("/try/").page.tap("#flag-mode")
    tab.expect("#flag-mode").to_have_attribute("aria-pressed", "true")
