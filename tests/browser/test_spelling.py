"""Learning a list, Friday's test on a shared tablet, and its mark sheet."""

from playwright.sync_api import expect

from competitions.matches.models import Attempt
from competitions.practice.learner import Learner
from competitions.practice.work import checks_set_for, set_check
from tests.support.browser import button, downloaded, inspect, link, press, said
from tests.support.office import pupils_of
from tests.support.practising import open_practice
from tests.support.spelling import VOICE, at_word, no_hand, take_test, write
from tests.support.tables import fits

PHONE = {"width": 390, "height": 844}
SENTENCES = {"february": "It snowed in February.", "their": "They don't like their coats."}


def fits_a_phone(page, name):
    page.set_viewport_size(PHONE)
    inspect(page, f"{name}-phone")
    boxes = page.locator("oy-dictation :is(button, td, b, p)").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    )
    assert boxes
    for box in boxes:
        assert 0 <= box["left"] <= box["right"] <= PHONE["width"]
        assert 0 <= box["top"] <= box["bottom"] <= PHONE["height"]


def test_a_child_learns_a_word_and_has_another_go(classroom, join):
    classroom.school_class.spelling_lists.create(
        words=["responsibility"], sentences={"responsibility": "A pet is a big responsibility."}
    )
    no_hand()
    tablet = join(classroom.pairs[0][:1], prepare=lambda page: page.add_init_script(VOICE))
    classroom.teacher.must({"type": "set", "check_open": "learn-words"})
    tablet.locator(".menu button").tap()
    button(tablet, "Start").tap()
    expect(tablet.locator(".question b")).to_have_text("responsibility")
    assert tablet.evaluate("said")[0] == "responsibility"
    inspect(tablet, "learn-look")
    fits_a_phone(tablet, "learn-look")
    button(tablet, "Cover it").tap()
    at_word(tablet, 1)
    assert "respons" not in tablet.content()
    tablet.keyboard.type("responsabilty\n")
    expect(tablet.locator(".right-row .differs")).to_have_text(["i", "i"])
    fits_a_phone(tablet, "learn-compare")
    button(tablet, "Have another go").tap()
    button(tablet, "Cover it").tap()
    at_word(tablet, 1)
    tablet.keyboard.type("responsibility\n")
    expect(said(tablet, "You have been through your words")).to_be_visible()
    stored = Attempt.objects.order_by("pk").values_list("correct", "hinted")
    assert list(stored) == [(False, True), (True, True)]


def test_two_children_take_the_test_in_turn_and_the_teacher_marks_a_third(
    classroom, join, staff_page
):
    listed = classroom.school_class.spelling_lists.create(
        words=["february", "their", "don't"], sentences=SENTENCES
    )
    sheet = f"/lists/{listed.pk}/marks/"
    no_hand()
    tablet = join(classroom.pairs[0], prepare=lambda page: page.add_init_script(VOICE))
    page = staff_page(sheet)
    inspect(page, "mark-sheet-empty")
    press(page, "Give the test now")
    link(page, "words and marks")
    expect(page.get_by_text("It snowed in February.")).to_be_visible()
    inspect(page, "read-aloud")

    tablet.locator(".menu button").first.tap()
    button(tablet, "Try the sound").tap()
    assert "how your spellings will sound" in tablet.evaluate("said.pop()")
    fits(tablet, "test-start")
    button(tablet, "Start").tap()
    at_word(tablet, 1)
    assert tablet.evaluate("said") == ["February", "It snowed in February.", "February"]
    expect(tablet.locator(".gapped")).to_have_text("It snowed in _____.")
    assert "ebruary" not in tablet.content()
    write(tablet, "February")
    at_word(tablet, 2)
    tablet.reload()
    at_word(tablet, 2)
    expect(tablet.locator(".gapped")).to_have_text("They ••• like _____ coats.")
    expect(tablet.locator(".top-line .score")).to_have_count(0)
    fits(tablet, "test-word")
    fits_a_phone(tablet, "test-word")
    write(tablet, "there")
    at_word(tablet, 3)
    button(tablet, "Stop").tap()
    tablet.locator(".menu button").first.tap()
    button(tablet, "Start").tap()
    at_word(tablet, 3)
    write(tablet, "don't")
    expect(said(tablet, "All done!")).to_be_visible()
    assert not any(each in tablet.content() for each in ("ebruary", "out of 3"))
    inspect(tablet, "test-end-covered")
    button(tablet, "Show my words").tap()
    expect(said(tablet, "You got 2 out of 3")).to_be_visible()
    expect(tablet.locator(".own-marks s")).to_have_text("there")
    fits_a_phone(tablet, "test-end")
    button(tablet, "Done").tap()

    expect(tablet.locator(".menu button")).to_have_count(1)
    tablet.evaluate("() => { speechSynthesis.getVoices = () => []; }")
    tablet.locator(".menu button").tap()
    take_test(tablet, ["february", "", "dont"])

    link(page, "Mark sheet")
    expect(page.locator(".marks .wrong")).to_have_count(4)
    link(page, "Type in marks from paper")
    page.get_by_role("textbox", name="their").fill("thier")
    inspect(page, "paper-marks")
    press(page, "Save, and go to the next child")
    link(page, "Back to Mark sheet")
    page.get_by_role("row", name="dont").get_by_role("link").tap()
    page.get_by_role("radiogroup", name="February").get_by_label("Right").check()
    inspect(page, "overrule")
    press(page, "Save")
    expect(page.locator(".totals b")).to_have_text(["1.7", "3/3", "0/3", "2/3"])
    inspect(page, "mark-sheet")
    assert b"thier" in downloaded(page, "CSV")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_a_test_that_is_set_is_taken_once_from_a_childs_own_page(screens, server, school_class):
    today, learner = school_class.school.today(), Learner(pupils_of(school_class)[0], school_class)
    listed = school_class.spelling_lists.create(words=["co-own", "sea"])
    work = set_check(school_class, "spelling-test", today, today, None, listed)
    page = open_practice(screens, server, learner, f"work-{work.pk}", size=PHONE)
    take_test(page, ["co-own", "se"])
    expect(said(page, "You got 1 out of 2")).to_be_visible()
    inspect(page, "test-set-end")
    assert checks_set_for(learner) == []
