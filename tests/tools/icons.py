"""Draws the home-screen icons from static/icon.svg.

uv run python -m tests.tools.icons
"""

from playwright.sync_api import sync_playwright

from tests.support.browser import find_chromium
from tests.support.server import ROOT

# A launcher may cut the icon to a circle, so the drawing keeps to the middle.
PAGE = "<body style='margin:0;padding:17vw;background:#fbf6ec;overflow:hidden'>"

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE + (ROOT / "static/icon.svg").read_text())
            page.screenshot(path=ROOT / f"static/icon-{size}.png")
