"""Measures how much a tablet's play screen downloads, and how soon it draws a tap.

    uv run python -m tests.benchmarks.screen [--json]

Chromium joins a lesson and plays each of three games, with animation on. `kb` is all that it
downloads from joining to its first tap on a card, with the art and later scripts held back.
`kb_with_extras` adds those. Sound is off.

The page is then reloaded 20 times with the processor slowed four times, and the first tap after
each reload is timed until it is drawn. Chromium draws with no graphics card, and the slowing does
not reach its compositor, so this only approximates a slow tablet.
"""

import argparse
import re
from statistics import median, quantiles

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.command import report
from tests.support.browser import MOVING, Screens, find_chromium, pick_names, settle
from tests.support.install import Install

CARDS = {"slap-match": ".hand button", "number-panic": ".pool button", "slapspell": ".hand button"}
EXTRAS = re.compile(r"/static/(art/|js/(tablet/motion/dealer|voice/hand|sound/player))")
"""Art, and the modules that are imported after the first screen."""
SLOWER, TAPS = 4, 20
# From the finger lifting to the end of the first frame that is drawn after the page has changed.
TIME_NEXT_TAP = """() => {
  window.shown = new Promise((resolve) => addEventListener("pointerup", (tap) => {
    const drawn = () => setTimeout(() => resolve(performance.now() - tap.timeStamp));
    const changes = { subtree: true, childList: true, attributes: true };
    new MutationObserver(() => requestAnimationFrame(drawn))
      .observe(document.querySelector("oy-move"), changes);
  }, { once: true, capture: true }));
}"""


def measure(classroom, page, slug):
    """The extras are held back until a card has been tapped, which shows that none is needed."""
    tools, sizes, times, held = page.context.new_cdp_session(page), [], [], []
    page.route(EXTRAS, lambda route: held.append(route))
    tools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    tools.send("Network.enable")
    page.goto(f"{classroom.server.url}/join/{classroom.lesson.link}/", wait_until="commit")
    ours = classroom.school_class.enrolled().filter(pupil__in=classroom.pairs[0])
    pick_names(page, [each.pupil.given for each in ours])
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.tablet(classroom.pairs[1])
    classroom.play(slug)
    page.locator(CARDS[slug]).first.wait_for()
    page.evaluate(TIME_NEXT_TAP)
    page.locator(CARDS[slug]).first.tap()
    page.evaluate("window.shown")
    weight = {"kb": round(sum(sizes) / 1000), "files": len(sizes)}
    for route in held:
        route.continue_()
    page.unroute(EXTRAS)
    page.wait_for_timeout(2000)
    weight["kb_with_extras"] = round(sum(sizes) / 1000)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    for _ in range(TAPS):
        # A first tap is the slowest: the browser has compiled none of its code yet.
        page.reload()
        page.locator(CARDS[slug]).first.wait_for()
        settle(page)
        page.evaluate(TIME_NEXT_TAP)
        page.locator(CARDS[slug]).first.tap()
        times.append(page.evaluate("window.shown"))
    page.close()
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    taps = {"tap_median_ms": median(times), "tap_p95_ms": p95, "tap_worst_ms": max(times)}
    return weight | {name: round(ms) for name, ms in taps.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--json", action="store_true")
    options, figures = parser.parse_args(), {}
    with Install() as install, sync_playwright() as playwright:
        install.set_django_up()
        from tests.support.classroom import Classroom
        from tests.support.school import make_class, make_school, make_staff

        teacher = make_staff(make_school())
        screens = Screens(playwright.chromium.launch(executable_path=find_chromium()))
        for slug in CARDS:
            classroom = Classroom(install.servers[0], make_class(teacher, name=slug), teacher)
            figures[slug] = measure(classroom, screens.open(**MOVING), slug)
            classroom.close()
    report(figures, options.json)


if __name__ == "__main__":
    main()
