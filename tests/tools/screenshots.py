"""Pictures of a full class at play in the demo school, for looking at.

uv run python -m tests.tools.screenshots FOLDER
"""

import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import expect, sync_playwright

from tests.support import browser
from tests.support.browser import build_sum, button, open_game, pick_names, read_cards
from tests.support.server import Server
from tests.support.sockets import Socket
from tests.support.sums import signed_sums

SIZES = {"tablet": browser.TABLET, "upright": browser.UPRIGHT, "phone": browser.PHONE}
OTHER_GAMES = (
    ("2 Quick", "Show the targets", "teams"),
    ("Line", "Four cards", "pairs"),
    ("High 5", "Multiplied", "showcase"),
    ("Flash", "A child deals", "teams"),
    ("Manic", "Catch the cheats", "teams"),
    ("Panic", "Four cards", "showcase"),
    ("Spelling Bonus", "Longest word", "pairs"),
    ("Slapspell", "Two target", "teams"),
    ("Word Line", "Hyphens", "showcase"),
    ("Donkey Oaty", "Beginners", "teams"),
)


def sign_in_to_demo(page, server):
    page.goto(f"{server.url}/sign-in/")
    page.get_by_label("Username").fill("demo")
    page.get_by_label("Password").fill(server.printed(r"Password: +(\S+)"))
    button(page, "Sign in").click()
    page.get_by_text("term is complete").wait_for(timeout=1_200_000)
    page.reload()


class Tour:
    def __init__(self, server, screens, folder):
        self.server, self.screens, self.folder = server, screens, folder
        self.teacher = screens.open(browser.LAPTOP)
        self.tablets, self.others = {}, []

    def shoot(self, name, page, whole=False):
        time.sleep(0.3)
        browser.settle(page)
        page.screenshot(path=self.folder / f"{name}.png", full_page=whole)

    def shoot_all(self, name):
        for kind, page in {"projector": self.projector, **self.tablets}.items():
            self.shoot(f"{name}-{kind}", page)
        self.shoot(f"{name}-controls", self.teacher)

    def pages(self):
        page = self.teacher
        sign_in_to_demo(page, self.server)
        self.shoot("home", page)
        page.get_by_role("link", name="Open the class").first.click()
        for tab, name in (("Progress", "teach next"), ("Today", "today")):
            page.get_by_role("link", name=tab, exact=True).click()
            self.shoot(name, page, whole=tab == "Today")
        button(page, "Start without a plan").click()

    def join(self):
        self.projector = self.teacher.context.new_page()
        self.projector.set_viewport_size(browser.PROJECTOR)
        self.projector.goto(f"{self.teacher.url}projector/")
        shown = self.projector.locator("oy-projector").get_attribute("data-link")
        link = self.server.url + urlsplit(shown).path
        lesson = self.teacher.url.split("/")[-2]
        while True:
            token = httpx.get(link, trust_env=False).cookies["oyclass_tablet"]
            tablet = Socket(self.server, lesson, "tablet", f"oyclass_tablet={token}")
            free = {p["id"]: p for p in tablet.wait("lesson")["pupils"] if not p["taken"]}
            if len(free) <= 2 * len(SIZES):
                tablet.close()
                break
            last = list(free.values())[-1]
            tablet.must({"type": "names", "pupils": [*last["partners"], last["id"]]})
            self.others.append(tablet)
        for kind, size in SIZES.items():
            page = self.tablets[kind] = self.screens.open(size)
            page.goto(link)
            first = free.pop(next(iter(free)))
            page.get_by_role("button", name=first["name"], exact=True).tap()
            self.shoot(f"names-{kind}", page)
            pick_names(page, [free.pop(partner)["name"] for partner in first["partners"]])
        self.shoot_all("lobby")

    def start(self, game, **options):
        form = open_game(self.teacher, game)
        form.get_by_text("More options").click()
        form.get_by_label("practice round").uncheck()
        for label, value in {"Seconds for a round": "90", **options}.items():
            field = form.get_by_label(label)
            field.fill(value) if value.isdecimal() else field.select_option(value)
        self.shoot("options", self.teacher, whole=True)
        button(form, f"Start {game}").click()
        expect(button(self.teacher, "Next").first).to_be_visible()

    def skip(self):
        time.sleep(1)
        for each in button(self.teacher, "Next").all()[::-1]:
            each.click()

    def round(self, name):
        for tablet in self.others[::2]:
            tablet.in_phase("play")
            tablet.ask(tablet.answer() or tablet.press("pass"))
        for page in self.tablets.values():
            build_sum(page, next(signed_sums(*read_cards(page), [3]), []))
        self.shoot_all(name)
        for page in self.tablets.values():
            page.get_by_role("button", name="OY!", exact=True).tap()
        for each in button(self.teacher, "End round").all()[::-1]:
            each.click()
        self.shoot_all(f"{name}-result")

    def end(self, name):
        button(self.teacher, "End game").click()
        button(self.teacher, "Yes, end it").click()
        self.shoot_all(name)

    def games(self):
        self.start("Educator Bonus", **{"before the regroup": "1"})
        self.skip()
        self.round("bonus")
        self.skip()
        self.shoot_all("regroup")
        self.end("champion")
        self.start("Slap Match", Operations="+-*/")
        self.shoot_all("gather")
        self.skip()
        self.round("slap")
        button(self.teacher, "Pause").click()
        self.shoot_all("paused")
        self.end("winners")
        for game, way, sides in OTHER_GAMES:
            form = open_game(self.teacher, game)
            button(form, way).click()
            form.get_by_label("Play in").select_option(sides)
            self.shoot(f"{game}-form", self.teacher)
            button(form, "Start").click()
            expect(button(self.teacher, "Next").first).to_be_visible()
            self.shoot_all(f"{game}-how")
            self.skip()
            time.sleep(4)
            self.shoot_all(game)
            self.end(f"{game}-end")


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "--demo") as server,
        sync_playwright() as playwright,
    ):
        screens = browser.Screens(
            playwright.chromium.launch(executable_path=browser.find_chromium())
        )
        tour = Tour(server, screens, folder)
        tour.pages()
        tour.join()
        tour.games()
        for tablet in tour.others:
            tablet.close()
        print(*screens.errors, server.output, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
