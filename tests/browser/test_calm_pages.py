"""What the leaderboard's pages show at first sight, and that it fits."""

import pytest

from games.tests.playing import lost_game
from leaderboard.scores import set_standing
from leaderboard.tests.reading import contest_win, crowd, scored

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@pytest.mark.parametrize("locale", ["en", "de"])
def test_a_first_win_leaves_the_top_3_in_view(visit, ada, locale):
    crowd(2)
    tab = visit("/play/?level=easy", ada, locale=locale)
    tab.start()
    tab.win()
    tab.expect("#result [data-medal]:visible").to_have_count(1)
    tab.expect("#top3 li").to_have_count(3)
    tab.expect("#top3").to_be_in_viewport(ratio=1)
    tab.expect("button[form=picker]:visible").to_have_count(1)
    tab.page.click("#result summary")
    tab.expect("#ranks").to_be_visible()


def test_an_empty_sites_invitation_is_centred(visit):
    tab = visit("/")
    tab.expect(".invitation").to_be_visible()
    boxes = [tab.page.locator(each).bounding_box() for each in (".invitation", ".invitation h2")]
    card, heading = (box["x"] + box["width"] / 2 for box in boxes)
    assert heading == pytest.approx(card, abs=1)


@pytest.mark.parametrize("locale", ["de", "es"])
def test_a_history_fits_a_phone(visit, ada, locale):
    scored(ada, 1_234_567, level="hard", mode="no-guess")
    set_standing(scored(ada, 9000), "held")
    contest_win(ada)
    lost_game(ada)
    for viewer in (None, ada):
        tab = visit("/players/ada/", viewer, locale=locale, **PHONE)
        assert not tab.scrolls_sideways()
        history = tab.page.locator("#history .scrolls")
        assert history.evaluate("list => list.scrollWidth <= list.clientWidth")


def test_my_place_appears_after_a_first_win(visit, ada):
    crowd(3)
    tab = visit("/leaderboard/", ada)
    tab.expect("#my-place").to_be_hidden()
    scored(ada, 99_000)
    tab.expect("#my-place").to_be_visible(timeout=25_000)
    tab.page.click("#my-place")
    tab.expect("#chosen .name").to_have_text("ada")
