"""Plays as a child who cannot read, by tapping only where the on-screen hand points."""

from playwright.sync_api import expect

from competitions.matches.models import Entry
from tests.support.server import eventually
from tests.support.tables import in_step

FINGERTIP = """() => {
  const box = document.querySelector(".finger.taps")?.getBoundingClientRect();
  return box && [box.x, box.y];
}"""
VIEW = "document.querySelector('oy-tablet').tables[0].view"
# True once the hand is showing, or the child has nothing to do.
SETTLED = f"""() => !{VIEW}.actions || document.querySelector(".finger")"""


def tap_with_the_hand(page):
    """Taps where the hand points, and waits for the hand to move on."""
    page.touchscreen.tap(*page.evaluate(FINGERTIP))
    page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 20))")
    expect(page.get_by_text("Checking…")).to_have_count(0)


def verdicts(match):
    events = Entry.objects.filter(match=match).order_by("seq").values_list("events", flat=True)
    return [each["correct"] for some in events for each in some if "correct" in each]


def follow_a_practice_round(classroom, page, slug):
    """Follows the hand through a practice round, and returns whether each answer was right.

    If the deal allows no answer, it tries again with a new game.
    """
    for _ in range(20):
        (match,) = classroom.start(slug, practice=True, time_limit=0, card_seconds=3)
        classroom.teacher.in_phase("ready", match=match)
        classroom.next(match)
        classroom.teacher.in_phase("play", match=match)
        expect(page.locator("oy-move")).to_be_visible()
        for _ in range(40):
            if verdicts(match) or classroom.teacher.view["round"] > 0:
                break
            in_step(page, classroom.teacher)
            eventually(lambda: page.evaluate(SETTLED) or verdicts(match))  # noqa: B023
            # Calling a wild card is always right, so the record has no answer for it.
            if page.evaluate(FINGERTIP) and not page.locator(".newest [data-suit=oy]").count():
                tap_with_the_hand(page)
            elif page.locator(".keys.huge").count():
                classroom.let_pass(3)
            elif not verdicts(match):
                classroom.teacher.ask(classroom.teacher.control("next", match))
        classroom.teacher.must(classroom.teacher.control("end", match))
        classroom.teacher.wait("lesson", lambda frame: not frame["playing"])
        expect(page.locator("oy-move")).to_have_count(0)
        if found := verdicts(match):
            return found
    return []
