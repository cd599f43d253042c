import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
HOW_TO_INSTALL = (
    "NO BROWSER: install Chromium or Chrome (Debian: apt-get install chromium),"
    " or run .venv/bin/playwright install chromium"
)
# The address bar's own pages, which cost each new window a second of CPU.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
# Chromium reads only the last such list, so this repeats what Playwright's has that matters here.
_UNWANTED = "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding"
_CALLING_HOME = "AimEnabled,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
_ARGUMENTS = ["--disable-quic", f"--disable-features={_UNUSED},{_UNWANTED},{_CALLING_HOME}"]


def launch(playwright):
    """The Chromium or Chrome on PATH, else Playwright's own, else None."""
    path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
    if not os.path.exists(path):
        return None
    return playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)
