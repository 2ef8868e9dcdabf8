"""Every game, scored by tapping, on a tablet that is turned both ways."""

import re

import pytest
from playwright.sync_api import expect

from competitions.matches.models import Attempt
from games.registry import GAMES
from tests.support.browser import PROJECTOR, button, inspect, said
from tests.support.child import Child
from tests.support.server import eventually
from tests.support.speller import Speller
from tests.support.tables import fits, look_for


def score(page):
    return page.locator(".top-line .score").inner_text()


@pytest.mark.parametrize("slug", GAMES)
def test_a_child_learns_the_game_from_pictures_and_scores(slug, classroom, table, staff_page):
    projector = staff_page(f"/lessons/{classroom.lesson.pk}/projector/", PROJECTOR)
    page = table(slug, movement="walk", time_limit=0)
    child = (Speller if GAMES[slug].skill in ("alphabet", "spelling") else Child)(page)
    expect(page.get_by_role("list", name="How to play").locator("oy-card").first).to_be_visible()
    fits(page, f"{slug}-how")
    expect(projector.get_by_role("list", name="How to play")).to_be_visible()
    child.ready()
    classroom.next()
    expect(page.locator("oy-move")).to_be_visible()
    fits(page, slug)
    inspect(projector, f"{slug}-projector")

    def scores():
        nonlocal before
        before = score(page)
        return getattr(child, slug.replace("-", "_"))()

    before = None
    if slug in ("tots", "two-quick", "a-quick"):
        # Skip to a fresh card: inspecting the screen has used much of the first one's time.
        classroom.teacher.ask(classroom.teacher.control("next"))
    look_for(classroom, page, scores)
    if slug in ("educator-bonus", "slap-match", "high-five", "spelling-bonus", "slapspell"):
        # These games score at the end of the round. The other tablets never move, so end it.
        eventually(Attempt.objects.exists)
        while classroom.teacher.view["phase"] == "play":
            classroom.teacher.ask(classroom.teacher.control("next"))
    if slug == "donkey-oaty":
        # The tile laid scores 0, which still beats the idle players, who lose points for passing.
        expect(said(page, re.compile("laid .* for"))).to_be_visible()
        assert score(page).endswith("0 points")
    else:
        expect(page.locator(".top-line .score")).not_to_have_text(before, use_inner_text=True)
    assert set(Attempt.objects.values_list("correct", flat=True)) == {True}
    inspect(page, f"{slug}-scored")


def test_panics_ninety_cards_fit_and_none_moves_when_a_fact_is_taken(classroom, table):
    page = table("number-panic")
    classroom.next()
    cards = page.locator(".pool button")
    expect(cards).to_have_count(90)
    places = "(all) => all.map((each) => each.offsetLeft + ',' + each.getBoundingClientRect().top)"
    before = set(cards.evaluate_all(places))
    Child(page).number_panic()
    expect(cards).to_have_count(87)
    expect(page.get_by_text("Yes!")).to_be_visible()
    assert set(cards.evaluate_all(places)) < before


def test_a_wild_card_is_named_on_a_pad_and_a_hint_is_recorded(classroom, table):
    options = {"highest": 3, "hand": 12, "operations": "+-*/^r", "any_prime": True, "hints": True}
    page = table("educator-bonus", equal_hands=False, **options)
    child = Child(page)
    look_for(classroom, page, lambda: None in child.faces(".hand") and 2 in child.faces(".hand"))
    child.tap("Hint")
    expect(page.locator(".hinted").first).to_be_visible()
    hand = child.faces(".hand")
    child.tap(child.card(".hand", hand.index(None)))
    child.type(13)
    fits(page, "pad")
    child.tap("OK", "to the power of", child.card(".hand", hand.index(2)))
    fits(page, "powers")
    child.oy()
    expect(page.get_by_text("Not yet: 13² is 169")).to_be_visible()
    assert Attempt.objects.first().hinted


def test_a_seat_that_is_stuck_in_line_swaps_a_card(classroom, table):
    page = table("number-line")
    child = Child(page)
    look_for(classroom, page, child.in_turn)
    stock = int(page.locator(".card-back b").inner_text())
    child.tap("Swap a card", child.card(".hand", 2))
    expect(page.locator(".card-back b")).to_have_text(str(stock - 1))
    expect(button(page, "Swap a card")).to_be_hidden()
