"""Wins played in Chromium over slow lines, beside the same wins over a line with no delay."""

import argparse
import asyncio
import contextlib
import sys
import time
from random import Random
from statistics import fmean, median

from playwright.async_api import async_playwright

from benchmarks.play import wins
from benchmarks.play.rig import report, running_site
from tests.browser import chromium
from tests.network import Network
from tests.stack import store

LEVELS = ["hard", "easy", "medium", "easy", "hard", "medium", "hard"]
TWO_FRAMES_MS = 2000 / 60
REACTION = 0.17
BUTTONS = {"reveal": "left", "flag": "right", "chord": "middle"}

# `aim` gives a tile's centre. If its click opens a tile, `shown` gets the time until that frame.
STOPWATCH = """() => {
    const board = document.getElementById("board"), waiting = new Map();
    const width = board.firstElementChild.childElementCount;
    const cell = tile => board.children[Math.floor(tile / width)].children[tile % width];
    window.shown = [];
    window.aim = ([tile, opens]) => {
        const time = done => addEventListener("mouseup", ({timeStamp}) => {
            waiting.set(opens, () => done(performance.now() - timeStamp));
        }, {capture: true, once: true});
        if (opens !== null) shown.push(new Promise(time));
        cell(tile).scrollIntoView({block: "nearest", inline: "nearest"});
        const box = cell(tile).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    new MutationObserver(() => {
        for (const [tile, stop] of waiting) {
            if (/^\\d$/.test(cell(tile).dataset.tile) && waiting.delete(tile)) {
                requestAnimationFrame(stop);
            }
        }
    }).observe(board, {subtree: true, childList: true});
}"""


def clicks_of(win):
    """Each move with a tile that it opens, or None. A left click on a number would be a chord."""
    before = win.untouched
    for move, after in zip(win.moves, win.positions(), strict=True):
        pairs = enumerate(zip(before.tiles, after.tiles, strict=True))
        opens = next((tile for tile, (old, new) in pairs if old != new and new.isdigit()), None)
        if opens is not None or move.action != "reveal":
            yield move, opens
        before = after


class Player:
    def __init__(self, site, url, page):
        self.site, self.url, self.page = site, url, page

    async def sit_down(self, win):
        """Open a game on the win's mines."""
        page, (width, height), mines = self.page, win.minefield.grid, win.minefield.mines
        size = f"width={width}&height={height}&mines={len(mines)}"
        await page.goto(f"{self.url}/play/?level=custom&mode=classic&{size}")
        await page.click("#new-game")
        await page.wait_for_selector("#verdict[data-status=ready]", state="attached")
        game = await page.get_attribute("#board", "data-game")
        laid = f"mines = '{win.minefield.layout}', bbbv = {win.minefield.bbbv}"
        begun = "status = 'playing', started_at = created_at, revision = revision + 1"
        store.query(self.site, f"UPDATE games_game SET {laid}, {begun} WHERE public_id = '{game}'")
        await page.reload(wait_until="networkidle")
        await page.evaluate(STOPWATCH)

    async def play(self, win, reacts):
        """The seconds that the game took, and each opening move's milliseconds to its frame.

        A player who `reacts` needs that long after each move shows. Others keep the win's own pace.
        """
        await self.sit_down(win)
        page, started, seen = self.page, None, 0
        for move, opens in clicks_of(win):
            await page.mouse.move(*await page.evaluate("at => aim(at)", [move.tile, opens]))
            if started:
                due = seen + reacts if reacts else started + move.ms / 1000
                await asyncio.sleep(due - time.monotonic())
            await page.mouse.down(button=BUTTONS[move.action])
            await page.mouse.up(button=BUTTONS[move.action])
            if opens is not None and (reacts or not started):
                await page.evaluate("shown.at(-1)")
                started = started or time.monotonic()
            seen = time.monotonic()
        await page.wait_for_selector("#verdict[data-status=won]")
        took = time.monotonic() - started
        # The first click lays the mines, and the clock starts with it.
        return took, (await page.evaluate("Promise.all(shown)"))[1:]


@contextlib.asynccontextmanager
async def players(site, round_trips):
    """One for each line. They play at the same time, so a busy moment is the same for all."""
    cookies = store.sign_in_new_players(site, [f"player{ms}" for ms in round_trips])
    async with async_playwright() as playwright, contextlib.AsyncExitStack() as stack:
        if (launching := chromium.launch(playwright)) is None:
            sys.exit(chromium.HOW_TO_INSTALL)
        browser, seated = await launching, {}
        for ms, cookie in zip(round_trips, cookies, strict=True):
            line = stack.enter_context(contextlib.closing(Network(site, rtt=ms / 1000)))
            context = await browser.new_context(viewport={"width": 1366, "height": 768})
            name, _, value = cookie.partition("=")
            await context.add_cookies([{"name": name, "value": value, "url": line.url}])
            seated[ms] = Player(site, line.url, await context.new_page())
        yield seated


def fitting(games, seconds):
    """A seeded choice of wins that take no longer together."""
    chosen = []
    for win in Random(1).sample(games, len(games)):
        if win.moves[-1].ms <= seconds * 1000:
            chosen.append(win)
            seconds -= win.moves[-1].ms / 1000
    return chosen or sys.exit("No win is that short. Give more --seconds.")


async def own_pace(site, games, seconds):
    games = fitting(games, seconds)

    async def play_all(player):
        return [ms for win in games for ms in (await player.play(win, reacts=0))[1]]

    async with players(site, (0, 80, 200)) as seated:
        times = dict(
            zip(seated, await asyncio.gather(*map(play_all, seated.values())), strict=True)
        )
    print(f"{len(times[0])} opening moves in {', '.join(win.name for win in games)}")
    results = [report("Click to frame with no delay, median", median(times[0]), unit="ms")]
    for ms, least in ((0, None), (80, 88), (200, 85)):
        share = 100 * fmean(taken <= TWO_FRAMES_MS for taken in times[ms])
        results.append(report(f"Shown within two frames, at {ms} ms", share, least=least, unit="%"))
    for ms in (80, 200):
        ratio = median(times[ms]) / median(times[0])
        results.append(report(f"Median click to frame at {ms} ms, over no delay", ratio, most=1.2))
    return results


async def reaction(site, games, _):
    hard = [win for win in games if win.level == "hard"] or sys.exit("There is no Hard win.")
    async with players(site, (0, 200)) as seated:
        played = (player.play(hard[0], REACTION) for player in seated.values())
        (near, _), (far, _) = await asyncio.gather(*played)
    return [
        report(f"{hard[0].name} with 170 ms after each move shows, and no delay", near, unit="s"),
        report("The same at 200 ms, over that", far / near, most=1.15),
    ]


ROWS = {"pace": own_pace, "reaction": reaction}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("row", nargs="?", choices=ROWS, help="by default, both")
    parser.add_argument("--seconds", type=float, default=90, help="of wins at their own pace")
    wins.add_option(parser)
    options = parser.parse_args()
    games, results = wins.load(options.games, LEVELS), []
    for row in [options.row] if options.row else ROWS:
        with running_site() as site:
            results += asyncio.run(ROWS[row](site, games, options.seconds))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
