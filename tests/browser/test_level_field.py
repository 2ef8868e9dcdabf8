"""One round of Educator Bonus, with one pair on bonds to 10 and another on the sevens."""

from itertools import permutations

from playwright.sync_api import expect

from competitions.roster.models import Pupil
from tests.support.browser import (
    PHONE,
    PROJECTOR,
    button,
    inspect,
    open_game,
    press,
    read_cards,
    said,
    tab,
)
from tests.support.tables import fits


def choose_skill(teacher, pupils, skill):
    for child in Pupil.objects.filter(pk__in=pupils):
        teacher.get_by_role("checkbox", name=child.name).tap()
    press(teacher, "Change the ticked children")
    teacher.get_by_role("checkbox", name=skill).tap()
    press(teacher, "Save")


def linger(controls, phase):
    """Waits for the phase and extends it, so that a slow machine has time to check each screen."""
    controls.in_phase(phase)
    for _ in range(6):
        controls.must(controls.control("extend-round"))


def send(tablet, places, sign):
    first, second = (tablet.locator(".hand button").nth(place) for place in places)
    for key in (first, button(tablet, sign), second):
        key.tap()
    tablet.get_by_role("button", name="OY!", exact=True).tap()


def test_two_pairs_race_at_their_own_work_and_the_one_that_is_stuck_is_helped(
    classroom, staff_page, join
):
    teacher = staff_page(f"/classes/{classroom.school_class.pk}/")
    tab(teacher, "Plan", "Levels")
    choose_skill(teacher, classroom.pairs[0], "Bonds to 10")
    choose_skill(teacher, classroom.pairs[1], "The 7 times table")
    Pupil.objects.filter(pk__in=classroom.pairs[1]).update(large_text=True)
    bonds, sevens = (join(pair) for pair in classroom.pairs[:2])
    projector = staff_page(f"/lessons/{classroom.lesson.pk}/projector/", PROJECTOR)
    teacher.goto(f"{classroom.server.url}/lessons/{classroom.lesson.pk}/")
    expect(said(sevens, "You’re in!")).to_be_visible()
    form = open_game(teacher, "Educator Bonus", "Level:")
    form.get_by_text("More options").tap()
    form.get_by_label("Seconds for a round").fill("600")
    form.get_by_label("practice round").uncheck()
    press(teacher, "Start Educator Bonus")
    linger(classroom.teacher, "ready")
    for page in (bonds, sevens, projector):
        explained = page.locator(".how-to").get_by_text("Beat your own usual time by the most")
        expect(explained).to_be_visible()
    inspect(bonds, "level-opening")
    inspect(projector, "level-projector-opening")
    button(teacher, "Next").tap()

    hand, target = read_cards(bonds)
    pairs = list(permutations(range(len(hand)), 2))
    expect(bonds.locator(".sum-rule")).to_have_text("?+?=10" if target == 10 else "10−?")
    inspect(bonds, "level-bonds")
    if target == 10:
        send(bonds, next(p for p in pairs if hand[p[0]] + hand[p[1]] == 10), "plus")
    else:
        send(bonds, next(p for p in pairs if hand[p[0]] == 10 == hand[p[1]] + target), "minus")
    expect(said(bonds, "Right! Find another way")).to_be_visible()
    inspect(bonds, "level-another-way")
    expect(projector.get_by_text("1 right answer together")).to_be_visible()
    expect(projector.locator("oy-card")).to_have_count(0)
    inspect(projector, "level-projector")

    hand, target = read_cards(sevens)
    assert target % 7 == 0
    expect(sevens.locator(".sum-rule")).to_have_text("7×?")
    inspect(sevens, "level-sevens")
    seven = hand.index(7)
    wrong = next(n for n, value in enumerate(hand) if n != seven and 7 * value != target)
    stuck = teacher.locator(".stuck")
    for misses in range(3):
        expect(stuck).to_have_text("Nobody is stuck")
        send(sevens, (seven, wrong), "times")
        expect(said(sevens, "Not yet")).to_be_visible()
        if misses < 2:
            classroom.let_pass(4)
    low, high = sorted((7, target // 7))
    expect(stuck.get_by_role("listitem")).to_have_count(1)
    expect(stuck).to_contain_text(f"{low} × {high}missed 3 in a row")
    expect(stuck).to_contain_text(Pupil.objects.get(pk=classroom.pairs[1][0]).given)
    inspect(teacher, "level-teacher")
    expect(sevens.locator(".solution")).to_have_count(0)

    button(sevens, "Pass").tap()
    linger(classroom.teacher, "result")
    expect(said(sevens, "Here is one way")).to_be_visible()
    shown = sorted(map(int, sevens.locator(".solution .value").all_inner_texts()))
    assert shown == [low, high]
    expect(said(bonds, "You won the round!")).to_be_visible()
    expect(bonds.locator(".solution")).to_have_count(0)
    inspect(bonds, "level-won")
    inspect(projector, "level-projector-result")
    fits(sevens, "level-solution")
    sevens.set_viewport_size(PHONE)
    inspect(sevens, "level-solution-phone")
