"""A round's board reaches a page that is open, however long the queue for pages is."""

import pytest

from contests.tests.partying import party_of
from contests.tests.playing import lobby_of
from games.tests.playing import started_game
from tests.browser.tab import PHONE
from tests.browser.test_party import join, press, tap, wait_for_the_board


def hold_up_pages(tab):
    """From now on no GET is answered, as behind a crowd. Gives the list of pages loaded anew."""
    loads = []
    tab.page.on("request", lambda each: each.is_navigation_request() and loads.append(each.url))
    tab.page.route("**/*", lambda route: route.request.method == "GET" or route.continue_())
    return loads


def test_each_round_of_a_party_comes_over_the_socket(visit, site, ada):
    party, *_ = party_of(ada, round_count=3)
    host = visit(party.get_absolute_url(), ada)
    phone = join(visit, site, party.get_absolute_url(), "Mia")
    phone.look()
    loads = hold_up_pages(phone)

    press(host, "#start")
    wait_for_the_board(phone)
    phone.expect("h1:visible").to_have_text("Round 1 of 3")
    phone.expect("#lives").to_have_attribute("aria-label", "Lives left: 3.")
    phone.expect("#time-left").to_contain_text("9:")
    first = phone.game()
    press(host, "#end-round")

    host.page.select_option("[name=level]", "hard")
    host.page.select_option("[name=mine]", "ends")
    press(host, "#start")
    phone.expect("h1:visible").to_have_text("Round 2 of 3")
    wait_for_the_board(phone)
    phone.expect("#lives").to_be_hidden()
    phone.expect("#time-left").to_contain_text("19:")
    second = phone.game()
    assert (second != first, phone.tiles()) == (True, second.tiles)
    tap(phone, [min(second.minefield.mines)])
    phone.expect_status("lost")
    assert loads == []


def test_a_phone_goes_from_its_place_to_the_next_board_on_one_page(visit, site, ada):
    party, *_ = party_of(ada)
    host = visit(party.get_absolute_url(), ada)
    phone = join(visit, site, party.get_absolute_url(), "Mia")
    phone.page.evaluate("window.isTheFirstPage = true")
    for _ in range(2):
        press(host, "#start")
        wait_for_the_board(phone)
        phone.expect("#standings .own").to_contain_text("Mia")
        press(host, "#end-round")
        phone.expect("#own-place").to_contain_text("You are in place 1 of 1.")
        phone.expect("[data-tile]").to_have_count(0)
    assert (phone.accessibility_faults(), phone.scrolls_sideways()) == ([], False)
    assert phone.page.evaluate("window.isTheFirstPage")


def test_a_race_comes_over_the_socket_and_leaves_a_solo_game_alone(visit, ada, bea):
    solo = started_game(bea)
    path = lobby_of(ada, level="easy").get_absolute_url()
    host, rival = visit(path, ada), visit(path, bea, **PHONE)
    press(rival, "#ready")
    rival.expect("#leave").to_be_visible()
    rival.expect("[data-tile]").to_have_count(0)
    host.expect("#lobby .name").to_have_count(2)
    loads = [hold_up_pages(tab) for tab in (host, rival)]
    press(host, "#start")
    for tab in (host, rival):
        wait_for_the_board(tab)
        tab.expect("#notice").to_be_empty()
    assert (rival.game() != solo, rival.tiles(), loads) == (True, host.tiles(), [[], []])
    host.win()
    host.expect("#rematch").to_be_visible()


def test_a_host_who_ticks_i_play_too_and_starts_gets_a_board_on_the_same_page(visit, ada):
    party, _ = party_of(ada, "Leo")
    host = visit(party.get_absolute_url(), ada)
    host.look()
    loads = hold_up_pages(host)
    host.page.check("#host-plays")
    press(host, "#start")
    wait_for_the_board(host)
    press(host, "#end-round")
    host.expect("#start").to_have_text("Start round 2 of 5")
    assert loads == []


@pytest.mark.parametrize("kind", ["party", "race"])
def test_those_who_wait_are_told_of_a_dead_network_and_start_stays_on_its_page(
    visit, network, ada, bea, kind
):
    wifi = network()
    if kind == "party":
        path = party_of(ada)[0].get_absolute_url()
        waiting = join(visit, wifi, path, "Mia")
    else:
        path = lobby_of(ada, bea).get_absolute_url()
        waiting = visit(path, bea, wifi)
    host = visit(path, ada, wifi)
    host.look()
    wifi.cut()
    for tab in (host, waiting):
        tab.expect("#no-connection").to_be_visible()
    press(host, "#start")
    host.expect("#request-failed").to_be_visible()
    wifi.mend()
    for tab in (host, waiting):
        tab.expect("#no-connection").to_be_hidden()
    press(host, "#start")
    wait_for_the_board(waiting)


def test_the_screen_asks_to_stay_awake_each_time_it_is_shown(visit, ada):
    screen = visit("/healthz")
    screen.page.add_init_script(
        "window.locks = 0; navigator.wakeLock.request = async () => locks++"
    )
    screen.go(f"{party_of(ada)[0].get_absolute_url()}screen/")
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert screen.page.evaluate("locks") == 2
