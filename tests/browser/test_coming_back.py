"""A player who has stepped away from a quick race, and a guest who has lost their place."""

from datetime import timedelta

from contests.tests.partying import party_of, table_of

PHONE = {"viewport": {"width": 390, "height": 844}}


def test_a_player_at_a_solo_board_is_called_back_to_the_race(visit, ada, bea):
    first = visit("/races/", ada)
    first.page.clock.install()
    # Its first report shows that the page's scripts and timers are running.
    with first.page.expect_response("**/role/"):
        first.page.click("#quick-race")
    first.expect("#role").to_have_attribute("data-role", "alone")
    first.page.clock.fast_forward(10_000)
    first.expect("#play-solo").to_be_visible()
    first.page.click("#play-solo")
    first.page.wait_for_url("**/play/?level=easy")
    second = visit("/races/", bea, **PHONE)
    second.page.click("#quick-race")
    second.expect("#calling").to_be_visible()
    first.expect("#to-lobby").to_be_visible()
    first.page.click("#to-lobby")
    for tab in (first, second):
        tab.expect("#verdict").to_have_attribute("data-status", "playing", timeout=30_000)


def test_an_idle_lobby_page_calls_its_player_back(visit, ada, bea):
    first = visit("/races/", ada, **PHONE)
    first.page.clock.install()
    # Its first report shows that the page's scripts and timers are running.
    with first.page.expect_response("**/role/"):
        first.page.click("#quick-race")
    first.expect("#role").to_have_attribute("data-role", "alone")
    first.page.clock.fast_forward(180_000)
    ada.memberships.update(seen_at=ada.memberships.get().seen_at - timedelta(minutes=3))
    second = visit("/races/", bea)
    second.page.click("#quick-race")
    second.expect("#calling").to_be_visible()
    first.expect("#called").to_be_visible()
    assert first.page.title() == "Someone is here: ready?"
    first.page.keyboard.press("Shift")
    second.expect("#verdict").to_have_attribute("data-status", "playing", timeout=30_000)


def test_the_host_gives_a_place_back_to_a_new_phone(visit, ada):
    party, mia, _ = party_of(ada, "Mia", "Leonardo da Vinci", title="Class 7b")
    host = visit(party.get_absolute_url(), ada)
    host.page.click(f"#give-back-{mia.memberships.get().pk}")
    phone = visit(party.get_absolute_url(), **PHONE)
    phone.page.click("#lost-place")
    phone.page.fill("#return-code", host.page.inner_text("#return-code"))
    phone.page.click("#take-back")
    phone.expect("#waiting").to_contain_text("You are in, Mia")
    assert len(table_of(party)) == 2
