"""Helpers for Chromium tests: opening screens, tapping, axe-core checks and answering sums."""

import os
import re
import shutil
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.support.sums import right_terms, wrong_terms

LAPTOP = {"width": 1366, "height": 768}
PROJECTOR = {"width": 1280, "height": 720}
TABLET = {"width": 1024, "height": 700}
UPRIGHT = {"width": 768, "height": 960}
PHONE = {"width": 375, "height": 620}
MOVING = {"reduced_motion": "no-preference"}
"""Options for `Screens.open` that turn on animation, which is a quarter of a test's cost."""
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
WAIT_MS = 40_000
# Caches axe's colour parsing, which it would otherwise repeat for every piece of text.
REMEMBER_COLOURS = """{
  const { prototype } = axe.commons.color.Color;
  const { parseString } = prototype;
  const known = new Map();
  prototype.parseString = function (text) {
    if (!known.has(text)) {
      const { r, g, b, alpha } = parseString.call(this, text);
      known.set(text, { r, g, b, alpha });
    }
    return Object.assign(this, known.get(text));
  };
}"""
DEFINE_AXE = f"void (window.loadAxe = function () {{ {AXE_SCRIPT}\n{REMEMBER_COLOURS} }})"
# Preload only media. None of our axe rules reads the style sheets, which are slow to parse.
RUN_AXE = """async (tags) => {
  if (!window.axe) loadAxe();
  return axe.run({ runOnly: tags, reporter: "no-passes", preload: { assets: ["media"] } });
}"""
CHROMIUM_FLAGS = [
    "--disable-gpu",
    # One `.local` name resolves to loopback. The rest fail without any lookup on the network.
    "--host-resolver-rules=MAP oy-found.local 127.0.0.1, MAP *.local ~NOTFOUND",
    # No optimising compilers: a test's page closes before they would pay off.
    "--js-flags=--no-maglev --no-turbofan --min-semi-space-size=16 --single-threaded-gc",
    # Use fewer processes, and reuse a tab's frame from one page to the next.
    "--in-process-gpu",
    "--renderer-process-limit=1",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame,"
    "CDPScreenshotNewSurface",  # Playwright enables this, and our list replaces Playwright's.
]

expect.set_options(timeout=WAIT_MS)


def find_chromium():
    """Prefers the headless shell: the same engine with no window, at two thirds of the cost."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Screens:
    """Opens each screen in its own browser context, and collects their errors in `errors`."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.errors = []

    def open(self, size=TABLET, cookies=(), **options):
        # With en-GB, a school that is set up in this browser shows the source's own wording.
        usual = {"viewport": size, "has_touch": True, "locale": "en-GB", "reduced_motion": "reduce"}
        context = self._browser.new_context(**usual | options)
        context.set_default_timeout(WAIT_MS)
        context.add_cookies(list(cookies))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", self._heard)
        self._contexts.append(context)
        return context.new_page()

    def _heard(self, message):
        expected = ("WebSocket connection", "Failed to load resource")
        if message.type == "error" and not message.text.startswith(expected):
            self.errors.append(message.text)

    def close(self):
        for context in self._contexts:
            context.close()


def button(page, name):
    return page.get_by_role("button", name=name)


def follow(target):
    """Taps a link or a button, and waits for the next page."""
    with target.page.expect_navigation():
        target.first.tap()


def link(page, name):
    follow(page.get_by_role("link", name=name))


def press(page, name):
    follow(button(page, name))


def tab(page, *names):
    """Taps these links in turn, in the masthead, the tabs or their second row."""
    for name in names:
        rows = page.locator(".sections, .tabs, .second-row")
        follow(rows.get_by_role("link", name=name, exact=True))


def downloaded(page, name):
    with page.expect_download() as coming:
        page.get_by_role("link", name=name).first.tap()
    return Path(coming.value.path()).read_bytes()


def said(page, text):
    """Finds text on a tablet's screen, ignoring the announcements for screen readers."""
    return page.locator("oy-tablet").get_by_text(text)


def settle(page):
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")


def inspect(page, name, tags=WCAG):
    """Checks a screen with axe-core. If OYCLASS_SHOTS names a folder, saves a screenshot there."""
    settle(page)
    if folder := os.environ.get("OYCLASS_SHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    if not page.evaluate("'loadAxe' in window"):
        # An init script stays compiled for the later pages in this tab.
        page.add_init_script(DEFINE_AXE)
        page.evaluate(DEFINE_AXE)
    results = AxeResults(page.evaluate(RUN_AXE, tags))
    assert results.violations_count == 0, f"{name}: {results.generate_report()}"


def pick_names(tablet, names):
    for name in names:
        tablet.get_by_role("button", name=name, exact=True).tap()
    button(tablet, "That’s").tap()


def open_game(teacher, name, field="Open:"):
    """Opens a game's form from the picker, and chooses `field`: by default, the printed rules."""
    teacher.get_by_role("link", name=re.compile(f"^{name}")).tap()
    form = teacher.get_by_role("form", name=name)
    teacher.wait_for_load_state()
    form.get_by_role("radio", name=field).check()
    return form


def read_cards(tablet):
    """The hand's values and the target, as they are printed on the screen."""
    expect(tablet.locator(".hand oy-card").first).to_be_visible()
    hand, target = (
        [int(text.replace("−", "-")) for text in tablet.locator(f"{zone} .value").all_inner_texts()]
        for zone in (".hand", ".target")
    )
    return hand, sum(target)


def build_sum(tablet, terms):
    for step, (sign, place) in enumerate(terms):
        if step:
            button(tablet, "plus" if sign == "+" else "minus").tap()
        tablet.locator(".hand button").nth(place).tap()


def answer(tablet, right=True, fewest=2):
    """Taps out an answer and returns its number of cards. Passes and returns 0 if there is none."""
    hand, target = read_cards(tablet)
    offered = [
        sign for sign, name in (("+", "plus"), ("-", "minus")) if button(tablet, name).count()
    ]
    terms = (right_terms if right else wrong_terms)(hand, target, fewest, offered or "+-")
    if not terms:
        button(tablet, "Pass").tap()
        return 0
    build_sum(tablet, terms)
    tablet.get_by_role("button", name="OY!", exact=True).tap()
    return len(terms)
