import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
HOW_TO_INSTALL = (
    "NO BROWSER: install Chromium or Chrome (Debian: apt-get install chromium),"
    " or run .venv/bin/playwright install chromium"
)


def launch(playwright):
    """The Chromium or Chrome on PATH, else Playwright's own, else None."""
    path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
    if not os.path.exists(path):
        return None
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
