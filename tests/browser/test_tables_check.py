"""England's tables check, on a tablet and on the board."""

from playwright.sync_api import expect

from competitions.matches.models import Attempt
from games.tables_form import numbered_form
from tests.support.browser import PHONE, PROJECTOR, button, inspect, link, press, said
from tests.support.practising import wake
from tests.support.tables import fits

# The test fires the page's own timers, while the socket's timers use the real clock.
TIME_UP = """
const usual = setTimeout;
window.setTimeout = (then, ms) => ms === 6000 ? ((window.timeUp = then), 0) : usual(then, ms);
"""


def test_a_child_takes_it_and_the_teacher_sees_the_score(classroom, join, staff_page):
    pupil = classroom.pairs[0][0]
    tablet = join([pupil], prepare=lambda page: page.add_init_script(TIME_UP))
    address = f"/classes/{classroom.school_class.pk}/tables/"
    teacher = staff_page(address)
    press(teacher, "Give it now")
    tablet.locator(".menu button").tap()
    question = tablet.locator(".question")
    for number in range(-2, 26):
        if number in (-2, 1):
            expect(said(tablet, "three to try" if number < 0 else "the real 25")).to_be_visible()
            inspect(tablet, f"tables-ready-{number}")
            button(tablet, "Start").tap()
        expect(question).to_contain_text(f"{number} of 25" if number > 0 else "One to try")
        a, b = map(int, question.locator("b").inner_text().removesuffix(" = ?").split(" × "))
        tablet.keyboard.type({2: "", 3: "999"}.get(number, str(a * b)))
        if number == 1:
            # The teacher's pause covers the question, and keeps what was typed.
            button(teacher, "Pause").tap()
            expect(question).to_have_count(0)
            inspect(teacher, "tables-paused")
            button(teacher, "Resume").tap()
            expect(said(tablet, "Get ready!")).to_be_visible()
            classroom.let_pass(3)
            expect(tablet.locator(".spelled")).to_have_text(str(a * b))
            fits(tablet, "tables-question")
            tablet.set_viewport_size(PHONE)
            inspect(tablet, "tables-phone")
        # When the time is up, what has been typed is the answer.
        tablet.evaluate("timeUp()") if number in (1, 2) else tablet.keyboard.press("Enter")
        expect(question).to_have_text("· · ·")
        classroom.let_pass(3)
        wake(tablet)
    expect(said(tablet, "You got 23 right")).to_be_visible()
    reasons = list(Attempt.objects.order_by("pk").values_list("reason", flat=True))
    assert reasons == ["right", "not-known", "wrong-claim", *["right"] * 22]

    teacher.goto(classroom.server.url + address)
    link(teacher, "Type in scores")
    teacher.locator(f"[name=score-{pupil}]").fill("17")
    inspect(teacher, "tables-typing")
    press(teacher, "Save")
    expect(teacher.locator(".tables-scores")).to_contain_text("23, 17✎")
    inspect(teacher, "tables-scores")


def test_the_board_shows_each_question_for_six_seconds_after_three(classroom, staff_page):
    address = f"/classes/{classroom.school_class.pk}/tables/board/?form=4"
    board = staff_page(address, PROJECTOR)
    board.clock.install(time=0)
    board.clock.pause_at(60)
    button(board, "Start").tap()
    form = [f"{a} × {b} =" for a, b in numbered_form("4")]

    def after(ms):
        board.clock.fast_forward(ms)
        return tuple(board.locator(f"[data-{e}]").inner_text() for e in ("number", "question"))

    assert [after(ms) for ms in (2900, 200, 5800, 200, 3000)] == [
        *(("1", ""), ("1", form[0]), ("1", form[0])),
        *(("2", ""), ("2", form[1])),
    ]
    button(board, "Pause").tap()
    board.clock.fast_forward(60_000)
    button(board, "Carry on").tap()
    assert [after(ms) for ms in (100, 3000, 23 * 9000)] == [
        ("2", ""),
        ("2", form[1]),
        ("25", form[24]),
    ]
    board.clock.resume()
    inspect(board, "tables-board")
    board.clock.fast_forward(6000)
    button(board, "Show the answers").tap()
    expect(board.get_by_role("listitem")).to_have_count(25)
    inspect(board, "tables-board-key")
