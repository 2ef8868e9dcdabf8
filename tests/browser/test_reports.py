"""Two children take their checks on one tablet, and the teacher reads what came of them."""

from playwright.sync_api import expect

from competitions.matches.levels.choices import choose_skills
from competitions.matches.models import Attempt
from games.numbers.facts import Fact
from games.numbers.skills import FACTS
from tests.support.browser import button, inspect, said
from tests.support.spelling import VOICE, no_hand
from tests.support.tables import fits


def send(tablet, typed):
    for key in typed:
        tablet.locator(".check-keys").get_by_role("button", name=key, exact=True).tap()
    button(tablet, "OY!").tap()


def test_checks_are_taken_in_turn_and_reach_every_report(classroom, join, staff_page):
    first, second = classroom.pairs[0]
    classroom.school_class.spelling_lists.create(words=["cake"])
    choose_skills(classroom.school_class, "arithmetic", "crossing-ten")
    no_hand()
    tablet = join([first, second], prepare=lambda page: page.add_init_script(VOICE))
    page = staff_page(f"/lessons/{classroom.lesson.pk}/")
    button(page, "Fact check").tap()
    expect(said(tablet, "Whose turn is it?")).to_be_visible()
    inspect(tablet, "check-whose")
    tablet.locator(".menu button").first.tap()
    button(tablet, "Start").tap()
    for off in (0, 1):
        expect(tablet.locator(".question")).to_contain_text("= ?")
        asked = (
            tablet.locator(".question b").inner_text()[:-4].translate(str.maketrans("−×÷", "-*/"))
        )
        assert Fact.read(asked) in FACTS["crossing-ten"]
        send(tablet, str(Fact.read(asked).value + off))
        expect(tablet.locator(".question")).to_contain_text("Not yet" if off else "✅")
    expect(tablet.locator(".question")).to_contain_text("= ?")
    fits(tablet, "check-fact")
    tablet.reload()
    expect(tablet.locator(".top-line .score")).to_contain_text("1")
    other = classroom.tablet(classroom.pairs[1])
    assert other.ask({"type": "check", "pupil": second})["type"] == "refused"
    while not tablet.get_by_role("heading", name="You got 1 right").is_visible():
        classroom.let_pass(5)
    expect(page.get_by_text("Finished the check (1)")).to_be_visible()
    button(tablet, "Done").tap()
    expect(tablet.locator(".menu button")).to_have_count(1)

    button(page, "Word check").tap()
    expect(tablet.locator(".menu button")).to_have_count(2)
    tablet.locator(".menu button").last.tap()
    button(tablet, "Start").tap()
    expect(button(tablet, "Hear it again")).to_be_visible()
    assert tablet.evaluate("said") == ["cake"]
    assert "cake" not in tablet.locator("body").inner_text()
    fits(tablet, "check-word")
    send(tablet, "cak")
    correction = tablet.locator(".question b")
    expect(correction).to_have_text("cake")
    # The correction is in gold, which is readable only with the table's felt behind it.
    expect(correction).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    button(page, "Stop the check").tap()
    button(tablet, "Best of").first.tap()
    expect(said(tablet, "fact in two minutes")).to_be_visible()
    inspect(tablet, "own-progress")
    stored = Attempt.objects.order_by("pk").values_list("pupil", "correct", "shared", "slip")
    assert list(stored) == [
        (first, True, False, ""),
        (first, False, False, "off-by-one"),
        (second, False, False, "silent-e"),
    ]

    page.goto(f"{classroom.server.url}/classes/{classroom.school_class.pk}/")
    page.get_by_role("link", name="Progress").tap()
    for tab in ("Teach next", "Spelling", "Standards", "Families", "Arithmetic"):
        page.get_by_role("link", name=tab, exact=True).tap()
        expect(page.locator("[aria-current=page]")).to_have_text(tab)
        inspect(page, f"report-{tab}")
        if tab == "Families":
            assert page.pdf(format="Letter").count(b"/Type /Page\n") == 8
    page.locator("[data-fact]").first.tap()
    expect(page.get_by_role("row", name="Fact check")).to_be_visible()
