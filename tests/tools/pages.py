"""Pictures of every page that links lead to in the demo school, at four sizes.

uv run python -m tests.tools.pages FOLDER [LANGUAGE]
"""

import re
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import browser
from tests.support.server import Server
from tests.tools.screenshots import SIZES, sign_in_to_demo

LINKS = """(all) => all
  .filter((a) => a.origin === location.origin && !a.download)
  .map((a) => a.pathname + a.search)"""


def shoot_every_page(page, server, folder):
    waiting, seen = ["/", "/sign-in/", "/join/", "/check/", "/nothing/"], set()
    for path in waiting:
        name = re.sub(r"\d+|\?.*|(?<=hall/).*", "", path).strip("/").replace("//", "/") or "home"
        if name in seen:
            continue
        seen.add(name)
        if "text/html" not in page.request.get(server.url + path).headers.get("content-type", ""):
            continue
        page.goto(server.url + path)
        waiting += page.locator("a[href]").evaluate_all(LINKS)
        for kind, size in {"laptop": browser.LAPTOP, **SIZES}.items():
            page.set_viewport_size(size)
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                print(f"{path} is too wide for {kind}")
            whole = {"x": 0, "y": 0, "width": size["width"], "height": 1500}
            picture = folder / f"{name.replace('/', '-')}-{kind}.png"
            page.screenshot(path=picture, full_page=True, clip=whole)


def choose_language(page, server, language):
    page.goto(f"{server.url}/school/")
    page.locator("[name=language]").select_option(language)
    browser.press(page, "Save")


def main(folder, language="en-us"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "--demo") as server,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=browser.find_chromium())
        screens = browser.Screens(chromium)
        page = screens.open(browser.LAPTOP)
        sign_in_to_demo(page, server)
        choose_language(page, server, language)
        shoot_every_page(page, server, Path(folder))
        print(*screens.errors, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
