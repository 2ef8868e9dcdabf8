"""Takes every picture in docs/pictures/ again, from the made-up demo school, in British English.

uv run python -m tests.tools.guide_pictures [FOLDER]

It plays the demo's term and then a lesson, which takes a few minutes. The cards and the children's
answers differ each time, so look at the pictures before committing them.
"""

import sys
import tempfile
import time
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support import browser
from tests.support.browser import build_sum, button, follow, link, read_cards, said, tab
from tests.support.server import ROOT, Server
from tests.support.sums import signed_sums
from tests.tools.pages import choose_language
from tests.tools.screenshots import Tour, sign_in_to_demo

NARROW = {"width": 900, "height": 700}
"""The guide's column is about 730 pixels wide, so a wider page would be too small to read."""
WIDE = {"width": 1180, "height": 820}
"""For the pages that the README shows too."""
SHOWN_ADDRESS = "http://oy.local:8000"
"""The screens show this, as a school's would. Nothing connects to it."""
ENOUGH_BYTES = 65_000
ROUNDS = 3


def shrunk(png):
    """With as many colours as fit in `ENOUGH_BYTES`, but no fewer than a character needs."""
    picture = Image.open(BytesIO(png)).convert("RGB")
    for colours in (256, 192, 128):
        smaller = BytesIO()
        picture.quantize(colours, Image.Quantize.FASTOCTREE).save(smaller, "PNG", optimize=True)
        if smaller.tell() <= ENOUGH_BYTES:
            break
    return smaller.getvalue()


def area(page, first, last, margin):
    """From the top of one selector's first match to the bottom of the other's, as wide as both."""
    page.evaluate("scrollTo(0, 0)")
    boxes = [page.locator(each).first.bounding_box() for each in (first, last)]
    left, top = (max(0, min(box[axis] for box in boxes) - margin) for axis in "xy")
    right = max(box["x"] + box["width"] for box in boxes) + margin
    bottom = boxes[1]["y"] + boxes[1]["height"] + margin
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}


class GuideTour(Tour):
    def shoot(self, name, page, whole=False):
        """Of the pictures that the usual tour takes, the guide needs only the moment of one."""
        if name == "names-tablet":
            self.keep("joining", self.projector)

    def keep(self, name, page, first=None, last=None, margin=12):
        """The whole screen, or else the part from the selector `first` to `last`."""
        time.sleep(0.5)
        browser.settle(page)
        page.mouse.move(0, 0)
        clip = area(page, first, last or first, margin) if first else None
        path = self.folder / f"{name}.png"
        path.write_bytes(shrunk(page.screenshot(clip=clip, full_page=bool(clip))))
        print(f"{path.name}: {path.stat().st_size // 1000} KB", flush=True)

    def open_class(self, *tabs):
        self.teacher.goto(self.server.url)
        link(self.teacher, "Open the class")
        tab(self.teacher, *tabs)

    def class_pages(self):
        page = self.teacher
        self.open_class()
        self.keep("today", page, ".masthead", ".pupil-grid > :nth-child(10)", margin=6)
        tab(page, "Progress")
        page.set_viewport_size(WIDE)
        self.keep("report", page, ".masthead", ".hero")
        page.set_viewport_size(NARROW)
        tab(page, "Families")
        self.keep("family", page, ".letter", margin=6)
        tab(page, "Practice")
        self.keep("practice", page, "#week", "#week tbody tr:nth-child(8)", margin=0)
        tab(page, "Plan")
        follow(page.locator("[aria-labelledby=coming] a[href*='/plans/']:not(.button)"))
        self.keep("plan", page, ".tabs", ".plan-columns > *")
        self.open_class("Plan", "Spelling lists")
        link(page, "Test and mark sheet")
        follow(page.locator("[rel=prev]"))
        self.keep("mark-sheet", page, ".marks-panel", ".marks tbody tr:nth-child(8)", margin=0)
        self.open_class("People")
        link(page, "Ada Quill")
        self.keep("pupil", page, "main form h2", ".fields:has([name=thinking_time])", margin=16)
        self.open_class("People")
        link(page, "Sign-in cards")
        self.keep(
            "cards", page, ".sign-in-cards > li", ".sign-in-cards > li:nth-child(4)", margin=4
        )

    def competitions(self):
        page = self.teacher
        page.goto(f"{self.server.url}/tournaments/")
        link(page, "Open Friday League")
        for _round in range(ROUNDS):
            self.type_in_a_round()
        tab(page, "Standings")
        self.keep("tournament", page, ".tabs", "main tbody tr:nth-child(8)", margin=8)
        page.goto(f"{self.server.url}/contests/")
        follow(page.locator(".class-list a"))
        self.keep("contest", page, "main h1", "main oy-fragment")

    def type_in_a_round(self):
        """The demo's league has not begun, so it would have no standings to show."""
        page = self.teacher
        browser.press(page, "Draw for real cards")
        link(page, "Type in results")
        page.wait_for_load_state()
        for table in page.locator("fieldset.panel").all():
            for place, field in enumerate(table.get_by_label("Place of").all(), 1):
                field.select_option(str(place))
        browser.press(page, "Save the results")

    def own_page(self):
        child = self.screens.open()
        child.goto(self.server.url)
        link(child, "Try a child’s page")
        pictures = child.url
        # The first two see their new badges here, so that those do not fill their result later.
        for number in count():
            follow(child.locator("button.name").nth(number))
            if number >= 2 and not child.get_by_text("Play again").count():
                break
            child.context.clear_cookies()
            child.goto(pictures)
        child.reload()
        self.keep("own-page", child)
        child.close()

    def lesson(self):
        self.open_class()
        browser.press(self.teacher, "Start without a plan")
        self.join()
        tablet = self.tablets["tablet"]
        self.teacher.set_viewport_size(WIDE)
        self.keep("controls", self.teacher)
        self.start("Educator Bonus", **{"before the regroup": str(ROUNDS)})
        for number in range(1, ROUNDS + 1):
            self.skip()
            self.play_round(number)
        self.skip()
        expect(self.projector.get_by_text("champions").first).to_be_visible()
        expect(self.projector.get_by_text("?", exact=True)).to_have_count(0)
        self.keep("champions", self.projector)
        self.end("champion")
        expect(said(tablet, "stars earned").first).to_be_visible()
        self.keep("result", tablet)

    def play_round(self, number):
        """Most pairs answer. In the last round, the pictures are taken before the rest do."""
        tablet = self.tablets["tablet"]
        hand, target = read_cards(tablet)
        # An answer that comes at once earns almost no stars.
        time.sleep(3)
        for other in self.others[number:]:
            other.in_phase("play", number)
            other.ask(other.answer() or other.press("pass"))
        sums = (terms for cards in (3, 2, 4) for terms in signed_sums(hand, target, [cards]))
        # One with a 0 in it makes a poor example.
        build_sum(tablet, max(sums, key=lambda terms: all(hand[place] for _sign, place in terms)))
        if number == ROUNDS:
            self.keep("tablet", tablet)
            self.keep("projector", self.projector)
        tablet.get_by_role("button", name="OY!", exact=True).tap()
        button(self.teacher, "End round").first.click()


def take_pictures(server, screens, folder):
    tour = GuideTour(server, screens, folder)
    sign_in_to_demo(tour.teacher, server)
    choose_language(tour.teacher, server, "en-gb")
    tour.teacher.set_viewport_size(NARROW)
    tour.class_pages()
    tour.own_page()
    try:
        tour.lesson()
    finally:
        for tablet in tour.others:
            tablet.close()
    tour.teacher.set_viewport_size(NARROW)
    tour.competitions()


def main(folder=ROOT / "docs/pictures"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "--demo", env={"OYCLASS_URL": SHOWN_ADDRESS}) as server,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(
            executable_path=browser.find_chromium(), args=browser.CHROMIUM_FLAGS
        )
        screens = browser.Screens(chromium)
        take_pictures(server, screens, Path(folder))
    sys.exit("\n".join(screens.errors) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
