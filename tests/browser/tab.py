"""One browser tab, with the words that tests use to look at a board and play on it."""

import time

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from playwright.sync_api import expect

from games.models import Game
from games.tests.playing import winning_tiles
from tests.cast import sign_in

PATIENCE_MS = 15_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

_CHARACTERS = {"hidden": ".", "flag": "F", "mine": "*", "exploded": "X", "wrong-flag": "W"}
_CENTRE = """index => {
    const tile = document.querySelectorAll('#board [role=gridcell]')[index];
    tile.scrollIntoView({block: 'nearest', inline: 'nearest'});
    const {x, y, width, height} = tile.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
_STILL = """() => Promise.allSettled(document.getAnimations()
    .filter(each => each.playState === 'running' && each.effect.getComputedTiming().endTime < 1000)
    .map(each => each.finished))"""


class Tab:
    def __init__(self, context, url):
        self.url, self.script_faults = url, []
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.script_faults.append(error.stack))
        self.page.on("console", self._note_policy_breach)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.script_faults.append(message.text)

    def sign_in_as(self, player):
        client, name = Client(), settings.SESSION_COOKIE_NAME
        sign_in(client, player)
        cookie = {"name": name, "value": client.cookies[name].value, "url": self.url}
        self.page.context.add_cookies([cookie])

    def end_session(self):
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        Session.objects.filter(pk=cookies[settings.SESSION_COOKIE_NAME]).delete()

    def go(self, path):
        self.page.goto(self.url + path)
        return self

    def second_tab(self, path):
        tab = Tab(self.page.context, self.url)
        tab.script_faults = self.script_faults
        return tab.go(path)

    def expect(self, selector):
        return expect(self.page.locator(selector))

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not holds():
            assert time.monotonic() < deadline, "It did not come about."
            self.page.wait_for_timeout(15)

    def look(self):
        """Take in a new page as a person does. A quicker tap may be half of a double tap."""
        self.page.wait_for_load_state()
        self.page.wait_for_timeout(550)

    def accessibility_faults(self):
        # What is still fading in has less contrast than it will have.
        self.page.evaluate(_STILL)
        # To preload an imported style sheet axe writes it inline, which the site's policy forbids.
        options = {"resultTypes": ["violations"], "preload": False}
        violations = Axe().run(self.page, options=options).response["violations"]
        return [(v["id"], [node["html"][:120] for node in v["nodes"][:3]]) for v in violations]

    def scrolls_sideways(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width > self.page.viewport_size["width"]

    def tiles(self):
        """The board as shown, in the characters of Game.tiles."""
        looks = self.page.evaluate(
            "[...document.querySelectorAll('#board [role=gridcell]')].map(t => t.dataset.tile)"
        )
        return "".join(_CHARACTERS.get(look, look) for look in looks)

    def tile(self, index):
        return self.page.locator("#board [role=gridcell]").nth(index)

    def centre(self, index):
        # The board is in the document before it is painted, and until then takes no click.
        self.page.wait_for_load_state()
        return self.page.evaluate(_CENTRE, index)

    def point_at(self, index):
        self.page.mouse.move(*self.centre(index))

    def click(self, index, button="left"):
        self.page.mouse.click(*self.centre(index), button=button)

    def game(self):
        """The stored game that the page shows."""
        return Game.objects.get(public_id=self.page.get_attribute("#board", "data-game"))

    def expect_status(self, status):
        self.expect("#verdict").to_have_attribute("data-status", status)
        self.page.wait_for_load_state()

    def settle(self):
        """Wait until the server has answered every move."""
        self.expect("#game").to_have_attribute("data-waiting", "0")

    def new_game(self):
        before = self.page.get_attribute("#board", "data-game")
        self.page.click("#new-game")
        self.expect("#board").not_to_have_attribute("data-game", before)
        self.expect_status("ready")

    def start(self, first=0):
        self.new_game()
        self.click(first)
        self.expect_status("playing")
        return self.game()

    def win(self):
        """Clear the game in progress, reading its mines from the database."""
        for tile in winning_tiles(self.game()):
            self.click(tile)
        self.expect_status("won")

    def lose(self):
        game = self.game()
        self.click(min(mine for mine in game.minefield.mines if game.tiles[mine] == "."))
        self.expect_status("lost")
