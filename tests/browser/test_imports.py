"""Importing replay files through the page."""

from games.imports import formats
from games.imports.tests.files import LOSS, evf
from tests.browser.tab import PHONE
from tests.cast import make_player


def choose(tab, files):
    kind = "application/octet-stream"
    chosen = [{"name": name, "mimeType": kind, "buffer": files[name]} for name in files]
    tab.page.set_input_files("#replay-file", chosen)
    tab.page.click("#import")


def test_several_files_are_each_answered_and_one_leads_to_its_game(visit):
    ada = visit("/healthz", **PHONE)
    ada.sign_in_as(make_player("ada"))
    ada.go("/import/")
    # Together they are more than one request may hold.
    full = {f"full{number}.rmv": bytes(formats.MOST_BYTES) for number in range(2)}
    choose(ada, {"win.evf": evf(), "cut.evf": evf()[:-9], "huge.avf": bytes(5 * 2**20), **full})
    reasons = ["is imported", "cut short", "too large", "not a replay", "not a replay"]
    ada.expect("#outcomes li").to_contain_text(reasons)
    ada.expect("#imported [data-game]").to_have_count(1)
    assert ada.accessibility_faults() == []
    assert not ada.scrolls_sideways()

    ada.look()
    choose(ada, {"loss.evf": evf(moves=LOSS, won=False)})
    ada.page.wait_for_url("**/games/*/")
    ada.expect("#result").to_contain_text("3BV")
    ada.look()
    ada.page.click("#share-import")
    ada.expect("#seen-by").to_contain_text("Others can see it")
    assert ada.accessibility_faults() == []
