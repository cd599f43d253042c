"""What follows a game, and a profile, in a real browser."""

import re
from datetime import UTC, datetime

from games.tests.playing import lost_game, won_game

COUNT_NOTES = """
    window.notes = [];
    const {start} = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
        notes.push(this.frequency.value);
        start.call(this, at);
    };
"""
SITTING = ".sitting b:visible"


def test_a_sitting_is_counted_and_a_best_is_celebrated_once(visit, ada):
    tab = visit("/play/?level=easy", ada, reduced_motion="no-preference")
    tab.page.evaluate(f"() => {{ {COUNT_NOTES} }}")
    tab.start()
    board = tab.page.locator("#board").bounding_box()
    tab.start()
    tab.lose()
    tab.expect(SITTING).to_have_text(["2", "0", "–"])
    assert tab.page.evaluate("notes") == []

    tab.page.click("#open-preferences")
    tab.page.check("[name=sounds]")
    tab.page.keyboard.press("Escape")
    tab.start()
    other = tab.second_tab("/play/")
    other.expect_status("playing")
    tab.page.bring_to_front()
    tab.win()
    tab.expect(".earned").to_have_text("New best!")
    # The celebration ends on the highest note of all.
    tab.wait_until(lambda: tab.page.evaluate("notes.at(-1)") == 1568)
    tab.expect(".confetti").to_be_visible()
    tab.page.emulate_media(reduced_motion="reduce")
    tab.expect(".confetti").to_be_hidden()
    assert tab.page.locator("#board").bounding_box() == board

    other.page.bring_to_front()
    other.expect(".earned").to_have_text("Personal best")
    other.page.close()
    tab.page.reload()
    tab.expect(".earned").to_have_text("Personal best")
    tab.expect(SITTING).to_have_text(["3", "1", f"{tab.game().time_ms / 1000:.3f} s"])


def test_dates_are_the_viewers_own_also_in_a_filtered_history(visit, ada):
    won_game(ada, 9000, at=datetime(2025, 3, 1, 23, 30, tzinfo=UTC))
    lost_game(ada)
    tab = visit("/players/ada/", locale="en-GB", timezone_id="Asia/Tokyo")
    tab.expect(".chart-dates").to_have_text([re.compile("2 Mar, 0?8:30")] * 2)
    tab.page.focus("#history-result")
    tab.page.select_option("#history-result", "won")
    tab.expect(".history time:visible").to_have_text([re.compile("2 Mar 2025, 0?8:30")])
    tab.expect("#history-result").to_be_focused()
    assert "result=won" in tab.page.url
    assert tab.accessibility_faults() == []
    tab.page.locator(".chart a").first.click()
    tab.expect("#play").to_be_enabled()
