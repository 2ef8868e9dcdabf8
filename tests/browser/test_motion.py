"""Card animations on a tablet: off for a child who needs that, and never blocking a tap."""

import re

from playwright.sync_api import expect

from competitions.roster.models import Pupil
from tests.support.browser import answer, button, inspect, read_cards
from tests.support.sums import right_terms
from tests.support.tables import look_for

# Holds every animation at its first frame, so nothing depends on the machine's speed.
FREEZE = """
const animate = Element.prototype.animate;
window.begun = [];
window.frozen = true;
Element.prototype.animate = function (...given) {
  begun.push(animate.apply(this, given));
  if (frozen) begun.at(-1).pause();
  return begun.at(-1);
};
window.styled = [];
addEventListener("animationend", (end) => end.elapsedTime && styled.push(end.animationName));"""
FINISH = "begun.splice(0).forEach((each) => each.finish())"
HOW_SHOWN = """(cards) => cards.map((card) => {
  const [now, style] = [card.getBoundingClientRect(), getComputedStyle(card)];
  const back = getComputedStyle(card, "::after").opacity;
  return { x: now.x + now.width / 2, y: now.y + now.height / 2, wide: now.width / card.offsetWidth,
    face: style.opacity === "1" && back === "0" };
})"""
# A timer that loses a millisecond whenever it is read, so its number never changes.
BAR_CREEPS = """() => new Promise((resolve) => {
  const timer = document.body.appendChild(document.createElement("oy-timer"));
  const bar = () => timer.querySelector(".left").style.transform;
  let left = 900;
  timer.data = { whole: 1000, left() {
    if (--left === 897) setTimeout(() => { resolve(bar() !== first); timer.remove(); });
    return left;
  } };
  const first = bar();
})"""
SCENE = "(property) => getComputedStyle(document.body, '::before')[property]"


def test_cards_fly_without_costing_a_tap_and_keep_still_for_those_who_need_it(classroom, join):
    def prepare(page):
        page.emulate_media(reduced_motion="no-preference")
        page.add_init_script(FREEZE)

    Pupil.objects.filter(pk__in=classroom.pairs[1]).update(reduced_motion=True, high_contrast=True)
    page, supported = (join(pair, prepare=prepare) for pair in classroom.pairs[:2])
    for each in (page, supported):
        expect(each.locator(".flights")).to_have_count(2)
        expect(each.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play("slap-match")
    cards, flying = page.locator(".play oy-card"), page.locator(".flights > *")
    hand = page.locator(".hand button")

    # The stopwatch has started: each card is face up in its place, and the deal passes beneath.
    expect(hand.first).to_be_visible()
    expect(page.locator(".flights:first-child .card-back")).to_have_count(cards.count())
    expect(page.locator("main ~ .flights > *")).to_have_count(0)
    first_frame = cards.evaluate_all(HOW_SHOWN)
    hand.first.tap()
    expect(hand.first).to_have_attribute("aria-pressed", "true")
    # The card's animated copy lies over it, and must not intercept taps.
    expect(page.locator("main ~ .flights oy-card")).to_have_count(1)
    page.keyboard.press("Backspace")
    hand.first.tap()
    expect(hand.first).to_have_attribute("aria-pressed", "true")
    button(page, "Undo").tap()
    page.evaluate(FINISH)
    expect(flying).to_have_count(0)
    for early, rested in zip(first_frame, cards.evaluate_all(HOW_SHOWN), strict=True):
        assert early["face"]
        assert early["wide"] >= 1
        assert abs(early["x"] - rested["x"]) + abs(early["y"] - rested["y"]) < 1
    assert re.search(r"tables/race\b", page.evaluate(SCENE, "backgroundImage"))

    assert page.evaluate(BAR_CREEPS)

    # Motion is off on one tablet through a child's supports, and on the other through the system.
    page.emulate_media(reduced_motion="reduce")
    supported.evaluate("styled.length = 0")
    for still in (supported, page):
        still.locator(".hand button").first.tap()
        expect(still.locator(".hand [aria-pressed=true]")).to_have_count(1)
        button(still, "Undo").tap()
        assert still.evaluate("begun.length") == 0
        assert not still.evaluate(BAR_CREEPS)
    assert supported.evaluate(SCENE, "content") == "none"
    expect(supported.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    inspect(supported, "race-high-contrast", ["wcag2aa", "wcag2aaa"])

    def wins():
        page.evaluate(FINISH)
        possible = bool(right_terms(*read_cards(page), 2, "+-"))
        page.evaluate("(now) => { frozen = now }", possible)
        return possible and answer(page)

    page.emulate_media(reduced_motion="no-preference")
    look_for(classroom, page, wins)
    expect(page.locator(".flights .spark").first).to_be_attached()
    for each in (page, supported):
        expect(each.locator(".won-stack .card-back").first).to_be_visible()
    assert supported.evaluate("[begun.length, styled]") == [0, []]

    # A pause hides the cards at once, and their copies too.
    assert page.locator(".flights oy-card").count() > 0
    classroom.teacher.must({"type": "set", "paused": True})
    expect(flying).to_have_count(0)
