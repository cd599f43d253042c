"""Draws the home screen's icons from the logo. After changing that: python scripts/icons.py"""

import re
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

FOLDER = Path(__file__).resolve().parent.parent / "sweeper_site/static/site"
# The side in pixels, and the logo's share of it. Apple and Android cut their own shape from a full
# square, and Android keeps only what lies in a circle of 80% of the side.
ICONS = {
    "icon-192": (192, 1),
    "icon-512": (512, 1),
    "apple-180": (180, 0.9),
    "maskable-512": (512, 0.75),
}


def main() -> None:
    logo = (FOLDER / "logo.svg").read_text()
    colour = re.findall(r'fill="(#\w+)"', logo)[0]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (side, share) in ICONS.items():
            page.set_viewport_size({"width": side, "height": side})
            style = f"body {{ margin: 0; background: {colour if share < 1 else 'none'} }}"
            page.set_content(
                f"<style>{style} svg {{ display: block; scale: {share} }}</style>{logo}"
            )
            page.screenshot(path=FOLDER / "icons" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
