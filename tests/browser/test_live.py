"""live.js, on a page whose regions the tests write to."""

import pytest
from django.conf import settings

from tests.site import Site
from tests.stack import bulletin
from tests.stack.bulletin import post

COUNT_UPDATES = "window.updates = 0; addEventListener('live:updated', () => window.updates++)"


@pytest.fixture(scope="module")
def board(browser, django_db_setup):
    with Site(settings.DATA_DIR, bulletin.COMMAND) as site:
        yield site


@pytest.fixture
def watch(visit, board):
    """Open the page, with a clock that the test can put forward."""

    def open_page(via=board):
        post(board, "a", "first")
        tab = visit("/healthz", via=via)
        tab.page.clock.install()
        tab.page.add_init_script(COUNT_UPDATES)
        return tab.go("/bulletin/")

    return open_page


def show(tab, board, html, text):
    post(board, "a", html)
    tab.expect("#a").to_contain_text(text)


def test_only_a_change_is_swapped_in_and_announced(watch, board):
    tab = watch()
    show(tab, board, "second", "second")
    tab.page.click("#more")  # A new region brings new snapshots of all.
    post(board, "b", "later region")
    tab.expect("#b").to_have_text("later region")
    post(board, "b", "pushed to it")
    tab.expect("#b").to_have_text("pushed to it")
    tab.page.reload()
    show(tab, board, "third", "third")
    assert tab.page.evaluate("window.updates") == 1


def test_pushed_markup_works_with_htmx(watch, board):
    tab = watch()
    post(board, "b", "fetched")
    show(tab, board, '<button hx-get="/bulletin/b" hx-target="#b">Fetch</button>', "Fetch")
    tab.page.click("#a button")
    tab.expect("#b").to_have_text("fetched")


def test_focus_follows_its_link_and_rests_on_the_region_when_the_link_goes(watch, board):
    ada, bea = '<a href="/ada">ada</a>', '<a href="/bea">bea</a>'
    tab = watch()
    show(tab, board, f"{ada} {bea}", "ada bea")
    tab.page.focus("#a [href='/ada']")
    show(tab, board, f"{bea} {ada}", "bea ada")
    tab.expect("#a [href='/ada']").to_be_focused()
    show(tab, board, f"{bea} alone", "alone")
    tab.expect("#a [data-live]").to_be_focused()


def test_an_update_between_press_and_release_loses_no_click(watch, board):
    tab, link = watch(), '<a href="#pressed">link</a>'
    show(tab, board, link, "link")
    tab.page.hover("#a a")
    tab.page.mouse.down()
    with tab.page.expect_request("**/bulletin/b"):
        tab.page.evaluate("document.querySelector('#more').click()")
    post(board, "a", f"{link} changed")
    post(board, "b", "sent after the change")
    tab.expect("#b").to_have_text("sent after the change")
    tab.page.mouse.up()
    tab.expect("#a").to_contain_text("changed")
    assert tab.page.url.endswith("#pressed")


def test_a_page_catches_up_after_a_cut_by_its_socket_alone(watch, board, network):
    link = network(board)
    tab = watch(link)
    tab.page.route("**/live/?*", lambda route: route.abort())
    show(tab, board, "before", "before")
    link.cut()
    post(board, "a", "missed")
    link.mend()
    tab.expect("#a").to_have_text("missed")


def test_a_silent_socket_is_replaced(watch, board, network):
    link = network(board)
    tab = watch(link)
    tab.page.route("**/live/?*", lambda route: route.abort())
    show(tab, board, "before", "before")
    link.go_silent()
    post(board, "a", "unheard")
    tab.page.clock.run_for(26_000)
    tab.expect("#a").to_have_text("unheard")


def test_with_no_socket_a_page_polls_every_ten_seconds(watch, board, network):
    tab = watch(network(board, sockets=False))
    post(board, "a", "polled")
    with tab.page.expect_request("**/live/?*note.a*", timeout=4000):
        tab.page.clock.fast_forward(10_000)
    tab.expect("#a").to_have_text("polled")


def test_with_no_socket_a_region_can_ask_to_be_polled_sooner(watch, board, network):
    tab = watch(network(board, sockets=False))
    with tab.page.expect_request("**/live/?*") as poll:
        tab.page.clock.fast_forward(2000)
    assert "note.eager" in poll.value.url
    assert "note.a" not in poll.value.url


def test_with_a_socket_only_a_region_that_asks_for_it_is_polled(watch, board):
    tab = watch()
    show(tab, board, "by socket", "by socket")
    with tab.page.expect_request("**/live/?*") as poll:
        tab.page.clock.fast_forward(12_000)
    assert poll.value.url.endswith("/live/?topic=note.polled")
