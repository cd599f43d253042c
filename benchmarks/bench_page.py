"""The game page in Chromium: a click's answer, its weight, and its return after an outage."""

import argparse
import os
import sys
import time
from random import Random
from statistics import median, quantiles

import django
from playwright.sync_api import sync_playwright

from benchmarks.play.rig import plan_newest_game, report, running_site
from tests.browser import chromium
from tests.network import Network
from tests.stack import store

ROUND_TRIP = 0.08

# From the button's event to the first frame after the reply has been swapped in.
TIME_NEXT_MOVE = """() => {
    let clicked = 0;
    for (const type of ["mousedown", "mouseup"]) {
        addEventListener(type, event => {
            if ((event.button === 2) === (type === "mousedown")) clicked = event.timeStamp;
        }, {capture: true, once: true});
    }
    window.timed = new Promise(done => document.getElementById("board").addEventListener(
        "htmx:oobBeforeSwap",
        () => requestAnimationFrame(() => done(performance.now() - clicked)),
        {once: true},
    ));
}"""
TIME_ECHOES = """async () => {
    const socket = new WebSocket(`ws://${location.host}/ws/raw-echo/`), times = [];
    await new Promise(done => socket.onopen = done);
    while (times.length < 20) {
        const sent = performance.now();
        socket.send("?");
        await new Promise(done => socket.onmessage = done);
        times.push(performance.now() - sent);
    }
    socket.close();
    return times;
}"""
WEIGHT = """() => ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
    .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""
BUTTONS = {"reveal": "left", "flag": "right", "chord": "middle"}


def start(tab, random):
    tab.new_game()
    tab.click(random.randrange(480))
    tab.expect_status("playing")


def time_clicks(tab, site, count, random):
    times = []
    while len(times) < count:
        start(tab, random)
        for action, tile, changes in plan_newest_game(site, random)[: count - len(times)]:
            if changes:
                tab.point_at(tile)
                tab.page.evaluate(TIME_NEXT_MOVE)
                # A hand does not keep time with the frames.
                time.sleep(random.uniform(0.02, 0.04))
                tab.click(tile, BUTTONS[action])
                times.append(tab.page.evaluate("timed"))
    return times


def time_returns(tab, line, count, random):
    """Seconds from the end of an outage until a move made during it is acknowledged."""
    start(tab, random)
    times, tile = [], tab.tiles().index(".")
    for _ in range(count):
        line.cut()
        tab.click(tile, "right")
        tab.page.wait_for_timeout(random.uniform(2000, 6000))
        line.mend()
        mended = time.monotonic()
        tab.page.wait_for_selector("#game[data-waiting='0']")
        times.append(time.monotonic() - mended)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="60 clicks instead of 300")
    clicks, outages = (60, 2) if parser.parse_args().quick else (300, 5)
    # Tab imports the models, though nothing here queries through them.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.browser.tab import Tab

    with running_site() as site, sync_playwright() as playwright:
        if (browser := chromium.launch(playwright)) is None:
            return chromium.HOW_TO_INSTALL
        line, random = Network(site, rtt=ROUND_TRIP), Random(1)
        name, _, value = store.sign_in_new_players(site, ["ada"])[0].partition("=")
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.add_cookies([{"name": name, "value": value, "url": line.url}])
        tab = Tab(context, line.url).go("/play/?level=hard")
        tab.page.wait_for_load_state("networkidle")
        weight = tab.page.evaluate(WEIGHT)
        echo = median(tab.page.evaluate(TIME_ECHOES))
        times = [ms / (ROUND_TRIP * 1000) for ms in time_clicks(tab, site, clicks, random)]
        returns = time_returns(tab, line, outages, random)
        line.close()
    results = [
        report("An echo through the same 80 ms relay", echo, unit="ms"),
        report("Click to answer over the round trip, median", median(times), most=1.3),
        report("Click to answer over the round trip, p95", quantiles(times, n=20)[-1], most=1.5),
        report("The Hard game page and all it loads, compressed", weight / 1000, 95, unit="KB"),
        report("Back after an outage, slowest", max(returns), most=2, unit="s"),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
