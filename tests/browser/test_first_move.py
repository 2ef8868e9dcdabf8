"""Help for a child who cannot read: the pointing hand, the speaker button, and speech."""

import re
from typing import get_args

from django.conf import settings
from django.template.loader import render_to_string
from playwright.sync_api import expect

from competitions.practice.learner import Learner
from competitions.roster.models import Pupil
from games.views import Action
from tests.support.browser import PHONE, button, inspect, said
from tests.support.child import Child
from tests.support.hand import follow_a_practice_round, tap_with_the_hand
from tests.support.office import pupils_of
from tests.support.practising import open_practice
from tests.support.server import eventually
from tests.support.spelling import VOICE, write
from tests.support.tables import fits, look_for

STATIC = settings.STATICFILES_DIRS[0]
READINGS = {
    "7 × 8 = ?": "What is 7 times 8?",
    "Not yet: (12 − 4) ÷ 2 is 4": "Not yet: 12 minus 4, divided by 2 is 4",
    "Yes! 3² + ²√16 = 13": "Yes! 3 squared plus the square root of 16 equals 13",
    "3/4 + (−3)": "3 over 4 plus minus 3",
    "🏁 Tap a card, then OY!": "Tap a card, then Oy",
    "Not yet: \u2068a\u2069 is too far from \u2068z\u2069": "Not yet: ay is too far from zed",
    "Type a word that has: c a t": "Type a word that has: see ay tee",
    "I don’t know": "I don’t know",
}
RIGHT_EDGE = """(className) => {
  const overlay = Object.assign(document.createElement("div"), { className });
  document.querySelector("oy-tablet").append(overlay);
  const { right } = overlay.getBoundingClientRect();
  overlay.remove();
  return right;
}"""
FIRST_STEPS = """async (actions) => {
  const { GUIDES } = await import("/static/js/voice/steps.js");
  return actions.map((action) => GUIDES[action.kind]?.next([], action, {}) ?? {});
}"""


def voiced(page):
    page.add_init_script(VOICE)


def read_out(page):
    page.evaluate("said.length = 0")
    button(page, "Read this aloud").tap()
    return page.evaluate("said")


def test_every_action_has_a_hand_and_words_and_sums_are_read_as_a_teacher_would(
    db, screens, client
):
    page, words = screens.open(), client.get("/words.js?language=en-gb").content
    page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
    page.route(
        "**/static/**", lambda r: r.fulfill(path=STATIC / r.request.url.split("/static/")[1])
    )
    page.goto("http://localhost/")
    page.add_script_tag(content=words.decode())

    kinds = {each.__struct_config__.tag for each in get_args(Action)} - {"press"}
    source = "".join(each.read_text() for each in (STATIC.parent / "games").rglob("*.py"))
    made = " ".join(re.findall(r'Button\((?:name=)?"[^),]*|giving_up = .*', source))
    names = set(re.findall(r'"([a-z-]+)"', made))
    assert {"sum", "call", "answer"} < kinds
    assert {"ready", "swap", "cover", "next"} < names
    actions = [{"kind": kind, "fewest": 2} for kind in kinds]
    actions += [{"kind": "press", "name": name} for name in names]
    for action, step in zip(actions, page.evaluate(FIRST_STEPS, actions), strict=True):
        assert step.get("words"), f"{action} has no words"
        assert step.keys() & {"tap", "among", "later"}, f"{action} has no hand"

    read = "async (all) => all.map((await import('/static/js/voice/spoken.js')).spoken)"
    assert page.evaluate(read, list(READINGS)) == list(READINGS.values())


def test_a_child_follows_only_the_hand_to_a_right_first_move(classroom, join):
    (first, second), newcomer = classroom.pairs[0], classroom.pairs[2][0]
    page = join([first], prepare=voiced)
    rival = classroom.tablet(classroom.pairs[1])
    expect(said(page, "You’re in!")).to_be_visible()
    for slug in ("slap-match", "slapspell", "tots"):
        assert follow_a_practice_round(classroom, page, slug) == [True], slug
        assert page.evaluate("said").count("Now tap Oy") >= 1
        page.evaluate("said.length = 0")
    met = Pupil.objects.values_list("inputs_met", flat=True)
    eventually(lambda: {"sum", "word", "call"} <= set(met.get(pk=first).split()))
    assert met.get(pk=second) == ""
    page.close()

    # What a child has been shown follows them to another tablet. A new partner is shown it again.
    spare = join([first], prepare=voiced)
    button(spare, "Yes, move here").tap()
    expect(spare.get_by_title("Change names")).to_contain_text("Given000")
    (match,) = classroom.play("slap-match")
    ask, hand = button(spare, "What do I tap?"), spare.locator(".finger")
    expect(spare.locator(".hand button").first).to_be_visible()
    expect(ask).to_have_attribute("aria-pressed", "false")
    spare.get_by_title("Change names").tap()
    spare.get_by_role("button", name=Pupil.objects.get(pk=newcomer).given).tap()
    button(spare, "That’s us!").tap()
    expect(hand).to_have_class("finger sweeps")
    assert spare.evaluate("said.at(-1)") == "Tap a card"

    # The overlays at the top of the screen do not cover the hand and speaker buttons.
    for overlay in ("slip", "meant"):
        assert spare.evaluate(RIGHT_EDGE, overlay) <= spare.locator(".dock").bounding_box()["x"]

    # This round counts, so the ring is round every card, and the server gives no move.
    ring = spare.locator(".ring").bounding_box()
    for card in (each.bounding_box() for each in spare.locator(".hand button").all()):
        assert ring["x"] < card["x"] < card["x"] + card["width"] < ring["x"] + ring["width"]
    rival.must({"type": "example", "match": match})
    assert rival.latest("example") is None
    assert spare.evaluate("document.getAnimations().length") == 0
    inspect(spare, "hand-in-a-round-that-counts")
    ask.tap()
    expect(hand).to_have_count(0)
    ask.tap()
    expect(hand).to_have_count(1)


def test_a_class_is_read_to_but_never_a_hidden_word(classroom, join, staff_page, screens):
    ours = classroom.school_class
    ours.spelling_lists.create(words=["island"], starts_on=ours.school.today())
    silent = join(classroom.pairs[1])
    tablet = join(classroom.pairs[0][:1], prepare=voiced)
    expect(said(tablet, "You’re in!")).to_be_visible()
    assert tablet.evaluate("said") == []
    assert {"You’re in!", "Wait for your teacher."} < set(read_out(tablet))
    expect(silent.locator(".dock")).to_be_attached()
    expect(button(silent, "Read this aloud")).to_have_count(0)

    tablet.evaluate("said.length = 0")
    button(staff_page(f"/lessons/{classroom.lesson.pk}/"), "Read every screen aloud").tap()
    eventually(lambda: tablet.evaluate("said") == ["You’re in!"])

    classroom.teacher.must({"type": "set", "check_open": "spelling-test"})
    tablet.locator(".menu button").tap()
    expect(tablet.locator(".finger.taps")).to_be_attached()
    tap_with_the_hand(tablet)
    eventually(lambda: tablet.evaluate("said.at(-1)") == "Tap the letters in order")
    inspect(tablet, "hand-in-a-test")
    tablet.locator(".check-keys").get_by_role("button", name="i", exact=True).tap()
    eventually(lambda: tablet.evaluate("said.at(-1)") == "When you are done, tap Oy")
    assert read_out(tablet) == ["Word 1 of 1", "Hear it again", "I don’t know"]
    write(tablet, "land")
    expect(button(tablet, "Show my words")).to_be_visible()
    expect(tablet.locator(".results")).to_have_count(0)
    assert not re.search(r"land|\d", " ".join(read_out(tablet)))
    button(tablet, "Show my words").tap()
    expect(tablet.locator(".results")).to_contain_text("Good try")
    assert "land" not in " ".join(read_out(tablet))
    classroom.teacher.must({"type": "set", "muted": True})
    expect(button(tablet, "Read this aloud")).to_have_count(0)
    classroom.teacher.must({"type": "set", "muted": False})

    child = pupils_of(ours)[-1]
    own = open_practice(screens, classroom.server, Learner(child, ours), "learn-words", size=PHONE)
    voiced(own)
    own.reload()
    expect(own.locator(".finger.taps")).to_be_attached()
    assert "Look, say, cover, write, check" in own.evaluate("said")
    tap_with_the_hand(own)
    expect(own.locator(".question b")).to_have_text("island")
    eventually(lambda: "cover it" in own.evaluate("said.at(-1)"))
    inspect(own, "hand-in-learn")
    tap_with_the_hand(own)
    expect(own.locator(".finger.sweeps")).to_be_attached()
    eventually(lambda: "press-cover" in Pupil.objects.get(pk=child.pk).inputs_met)
    own.goto(f"{classroom.server.url}/me/")
    eventually(lambda: child.given in " ".join(own.evaluate("said")))
    assert "Not me" in read_out(own)
    inspect(own, "speaker-on-own-page")


def test_high_five_shows_its_total_and_reopens_and_the_bests_fit(classroom, table):
    page = table("high-five")
    child, line = Child(page), page.locator("output")
    expect(page.locator(".how-to")).to_contain_text("type your total")
    fits(page, "high-five-how")
    classroom.next()
    look_for(classroom, page, line.is_visible)
    expect(line.locator(".total-box")).to_have_text("?")
    # A wild card would ask for its value first.
    while page.locator(".hand .value").get_by_text("?").count():
        classroom.next()
        look_for(classroom, page, line.is_visible)
    a, b = child.faces(".hand")
    child.tap(child.card(".hand", 0), "plus", child.card(".hand", 1))
    expect(page.locator(".feedback")).to_have_text("Tap =, then type your total")
    child.tap("equals")
    child.type(a + b)
    expect(line.locator(".total-box")).to_have_text(str(a + b))
    inspect(page, "high-five-total")
    child.tap("Take a card")
    expect(page.locator(".hand button")).to_have_count(3)
    expect(line).to_have_text(f"{a} + {b} = ?")
    child.tap("plus")
    expect(line).to_have_text(f"{a} + {b} + = ?")

    classroom.teacher.must(classroom.teacher.control("end"))
    bests = [("⏱️", "responsibility", "your longest word")]
    bests += [("🌱", "125", "new facts and words this week")] * 6
    context = {"name": "Ada", "emoji": "🦊", "bests": bests, "has_shared": True}
    every_best = render_to_string("reports/bests.html", context)
    page.route("**/*?pupil=*", lambda route: route.fulfill(body=every_best))
    button(page, "Best of").first.tap()
    last = said(page, "Games with a partner count too.").bounding_box()
    assert last["y"] + last["height"] <= button(page, "Back").bounding_box()["y"]
    assert last["y"] + last["height"] <= page.viewport_size["height"]
    fits(page, "bests")
