"""Every game is played with no touch, and says what is happening to a screen reader."""

import pytest
from playwright.sync_api import Locator, expect

from competitions.matches.models import Attempt
from games.registry import GAMES
from tests.support.browser import button
from tests.support.child import Child
from tests.support.server import eventually
from tests.support.speller import Speller
from tests.support.tables import look_for

TABS_TO = """(target) => {
  const all = [...document.querySelectorAll("button:enabled")]
    .filter((each) => each.getClientRects().length);
  const from = all.indexOf(document.activeElement);
  return from < 0 ? null : all.indexOf(target) - from;
}"""


@pytest.fixture
def by_keys(monkeypatch):
    """Replaces each of a test's taps with Tab to reach the target and Enter to press it."""

    def press(target):
        expect(target).to_be_enabled()
        for _ in range(10):
            if (steps := target.evaluate(TABS_TO)) == 0:
                return target.page.keyboard.press("Enter")
            for _ in range(abs(steps or 1)):
                target.page.keyboard.press("Shift+Tab" if steps and steps < 0 else "Tab")
        pytest.fail(f"Tab does not reach {target}")

    monkeypatch.setattr(Locator, "tap", press)


@pytest.mark.parametrize("kind", [Child, Speller])
def test_every_game_is_played_by_keyboard_and_announced(kind, by_keys, classroom, join):
    page = join(classroom.pairs[0])
    for pair in classroom.pairs[1:3]:
        classroom.tablet(pair)
    announcer, child = page.locator("#announcer[aria-live]"), kind(page)
    expect(announcer).to_have_text("You’re in!")
    letters = ("alphabet", "spelling")
    for slug in (s for s, game in GAMES.items() if (game.skill in letters) == (kind is Speller)):
        (match,) = classroom.start(slug, time_limit=0)
        classroom.teacher.in_phase("ready", match=match)
        classroom.next(match)
        classroom.teacher.in_phase("play", match=match)
        expect(page.locator("oy-move")).to_be_visible()
        eventually(lambda: page.locator(".prompt h1").inner_text() in announcer.text_content())
        look_for(classroom, page, getattr(child, slug.replace("-", "_")))
        theirs = Attempt.objects.filter(seat__match=match, correct=True)
        eventually(theirs.exists)
        classroom.teacher.must(classroom.teacher.control("end", match))
        classroom.teacher.wait("lesson", lambda frame: not frame["playing"])
        expect(announcer).to_have_text(page.locator(".scene .picture + h1").inner_text())


def test_arrows_move_among_the_cards_and_the_focus_outlives_a_round(classroom, table):
    page = table("educator-bonus")
    classroom.next()
    cards, announcer = page.locator(".hand button"), page.locator("#announcer")
    expect(cards.first).to_be_visible()
    hand = ", ".join(page.locator(".hand .value").all_inner_texts())
    expect(announcer).to_contain_text(f"Your cards: {hand}")
    expect(announcer).to_contain_text(f"The target: {page.inner_text('.target .value')}")
    for key, place in (("ArrowDown", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        expect(cards.nth(place)).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".keys :focus")).to_have_count(1)

    classroom.teacher.must({"type": "set", "paused": True})
    expect(announcer).to_have_text("Paused")
    classroom.teacher.must({"type": "set", "paused": False})
    expect(cards.first).to_be_focused()
    page.keyboard.press("Space")
    page.keyboard.press("Backspace")
    expect(cards.first).to_have_attribute("aria-pressed", "false")
    expect(button(page, "Pass")).to_be_visible()
