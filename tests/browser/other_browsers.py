"""Firefox and WebKit, each in a window on a virtual screen, with a real pointer.

Selenium reads the page and types. xdotool clicks, because WebKit's driver gets the right and middle
buttons wrong.
"""

import contextlib
import os
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.stack.servers import find_program

LEFT, MIDDLE, RIGHT = 1, 2, 3
PATIENCE_SECONDS = 60

_WATCH = """
window.faults = [];
addEventListener('error', event => faults.push(event.message));
addEventListener('unhandledrejection', event => faults.push(String(event.reason)));
addEventListener('securitypolicyviolation', event => faults.push(event.violatedDirective));
addEventListener('mousemove', event => window.pointer = [event.clientX, event.clientY], true);
"""
_CENTRE = """
const element = document.querySelectorAll(arguments[0])[arguments[1]];
element.scrollIntoView({block: 'nearest', inline: 'nearest'});
const {x, y, width, height} = element.getBoundingClientRect();
return [Math.round(x + width / 2), Math.round(y + height / 2)];
"""


def firefox(env):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    service = webdriver.FirefoxService(find_program("geckodriver"), env=env)
    return webdriver.Firefox(options, service)


def webkit(env):
    service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=env)
    # With no browser named, the driver starts the MiniBrowser that was built with it.
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextlib.contextmanager
def window(launch, home: Path):
    xdotool = find_program("xdotool")
    command = [find_program("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "1400x1000x24"]
    with contextlib.ExitStack() as running:
        screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        running.callback(screen.terminate)
        env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}", "HOME": str(home)}
        # On a desktop with Wayland, the window would open there instead.
        env |= {"GDK_BACKEND": "x11", "MOZ_ENABLE_WAYLAND": "0"}
        driver = running.enter_context(launch(env))
        yield Window(driver, lambda *words: subprocess.run([xdotool, *words], env=env, check=True))


class Window:
    def __init__(self, driver, xdotool):
        self.driver, self._xdotool, self._corner = driver, xdotool, None

    def go(self, url):
        self.driver.get(url)

    def until(self, holds):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, ignored).until(lambda _: holds())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def text(self, selector):
        return self.read(f"document.querySelector('{selector}').textContent")

    def watch(self):
        """Once the page has loaded, gather its scripts' faults and follow the pointer."""
        self.until(lambda: self.read("document.readyState") == "complete")
        self.driver.execute_script(_WATCH)

    def click(self, selector, index=0, buttons=(LEFT,)):
        """Press these buttons together, and release them."""
        target = self.driver.execute_script(_CENTRE, selector, index)
        # Where the page begins on the screen is learned from where it sees the pointer.
        if self._corner is None:
            seen = self.until(lambda: self._point(301, 300) and self._point(300, 300))
            self.until(lambda: self._point(320, 300)[0] > seen[0] + 10)
            x, y = self.read("window.pointer")
            self._corner = 320 - x, 300 - y
        place = [start + offset for start, offset in zip(self._corner, target, strict=True)]
        self.until(lambda: self._point(*place) == target)
        moves = [(move, str(button)) for move in ("mousedown", "mouseup") for button in buttons]
        self._xdotool(*(word for move in moves for word in move))

    def _point(self, x, y):
        self._xdotool("mousemove", str(x), str(y))
        return self.read("window.pointer")
