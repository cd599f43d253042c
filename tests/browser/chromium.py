import os
import shutil

# The headless shell comes first: it has no window to draw, which costs each test a second.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
HOW_TO_INSTALL = (
    "NO BROWSER: install Chromium or Chrome (Debian: apt-get install chromium-headless-shell),"
    " or run .venv/bin/playwright install chromium"
)


def launch(playwright):
    """The Chromium or Chrome on PATH, else Playwright's own, else None."""
    path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
    if not os.path.exists(path):
        return None
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
