"""Counts the frames a second that a slow computer's projector draws, in a lesson of 15 pairs.

    uv run python -m tests.benchmarks.projector [--lines 720] [--json]

The class joins, and then plays Educator Bonus and Slap Match through to their podiums, with
animation and music on. Frames are counted by the page's own animation callbacks, over each scene
and in its worst second. Chromium's processor is slowed four times, as in screen.py.
"""

import argparse
import time
from bisect import bisect

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.benchmarks.command import report
from tests.benchmarks.screen import SLOWER
from tests.support.browser import MOVING, Screens, find_chromium
from tests.support.install import Install

PAIRS = 15
SIZES = {"720": {"width": 1280, "height": 720}, "1080": {"width": 1920, "height": 1080}}
NOTE_FRAMES = """() => {
  window.drawn = [];
  const note = () => { drawn.push(performance.now()); requestAnimationFrame(note); };
  requestAnimationFrame(note);
}"""


def in_turn(tablets, act, seconds=3):
    for tablet in tablets:
        act(tablet)
        time.sleep(seconds / len(tablets))


def answer(tablet):
    tablet.ask(tablet.answer() or tablet.press("pass"))


def arrive(tablet):
    tablet.ask(tablet.press("ready"))


def scenes(classroom, tablets):
    """Plays the lesson, and gives each scene's name as it ends. `tablets` may have some already."""

    def for_all(name, matches):
        for match in matches:
            classroom.teacher.ask(classroom.teacher.control(name, match))

    in_turn(classroom.pairs[len(tablets) :], lambda pair: tablets.append(classroom.tablet(pair)))
    yield "joining"
    games = {
        "bonus": ("educator-bonus", {"movement": "walk", "rounds": 1}),
        "tables": ("slap-match", {}),
    }
    for name, (slug, options) in games.items():
        matches = classroom.start(slug, judge="most-cards", **options)
        in_turn(tablets, arrive)
        yield f"{name}_start"
        for tablet in tablets:
            tablet.in_phase("play")
        in_turn(tablets[:-1], answer)
        yield f"{name}_round"
        for_all("next", [m for m in matches if _phase(classroom, m) == "play"])
        time.sleep(6)
        yield f"{name}_result"
        if name == "bonus":
            in_turn(tablets[:-1], arrive)
            yield "bonus_move"
            for_all("next", matches)
            time.sleep(6)
            yield "bonus_regroup"
        for_all("end", matches)
        time.sleep(8)
        yield f"{name}_podium"


def _phase(classroom, match):
    return classroom.teacher.wait("view", match=match)["view"]["phase"]


def rates(drawn):
    """Over the whole scene, and in its worst second."""
    seconds = (
        bisect(drawn, at + 1000) - n - 1 for n, at in enumerate(drawn) if at + 1000 < drawn[-1]
    )
    return {
        "fps": round(1000 * (len(drawn) - 1) / (drawn[-1] - drawn[0])),
        "worst_second": min(seconds),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lines", choices=SIZES, default="720", help="the screen's height")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with Install() as install, sync_playwright() as playwright:
        install.set_django_up()
        from tests.support.classroom import Classroom
        from tests.support.school import make_class, make_school, make_staff

        teacher, server = make_staff(make_school()), install.servers[0]
        classroom = Classroom(server, make_class(teacher, 2 * PAIRS), teacher)
        screens = Screens(playwright.chromium.launch(executable_path=find_chromium()))
        cookie = {
            "name": settings.SESSION_COOKIE_NAME,
            "value": classroom.session,
            "url": server.url,
        }
        page = screens.open(SIZES[options.lines], [cookie], **MOVING)
        page.goto(f"{server.url}/lessons/{classroom.lesson.pk}/projector/")
        page.mouse.click(5, 5)  # A browser makes no sound until it has been touched.
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        page.evaluate(NOTE_FRAMES)
        figures = {name: rates(page.evaluate("drawn.splice(0)")) for name in scenes(classroom, [])}
        classroom.close()
    assert not screens.errors, screens.errors
    report(figures, options.json)


if __name__ == "__main__":
    main()
