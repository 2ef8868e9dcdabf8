"""The classroom faults that need a browser. tests/__init__.py lists all the cases."""

import re

import pytest
from playwright.sync_api import expect

from competitions.matches.models import Attempt, Entry
from competitions.roster.models import Pupil
from tests.support.browser import (
    PHONE,
    TABLET,
    UPRIGHT,
    answer,
    build_sum,
    button,
    inspect,
    read_cards,
    said,
    settle,
)
from tests.support.wifi import BadWifi


def seconds_shown(page):
    parts = page.locator("[data-style=bar] .seconds").inner_text().split(":")
    return sum(int(part) * 60**place for place, part in enumerate(reversed(parts)))


def test_case_1_a_reload_returns_the_hand_score_and_deadline(classroom, join):
    page = join(classroom.pairs[0])
    classroom.tablet(classroom.pairs[1])
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play()
    for score in (1, 2):
        cards, left = read_cards(page), seconds_shown(page)
        page.reload()
        assert read_cards(page) == cards
        assert left - 60 < seconds_shown(page) <= left
        answer(page)
        expect(page.get_by_text("Yes!")).to_be_visible()
        classroom.next()
        page.reload()
        expect(page.locator(".top-line .score")).to_have_text(re.compile(f"^Score{score} points?$"))
        if classroom.teacher.view["phase"] == "result":
            classroom.teacher.ask(classroom.teacher.control("next"))


def test_case_3_a_spare_tablet_asks_once_and_the_old_one_goes_back_to_the_names(classroom, join):
    old = join(classroom.pairs[0])
    classroom.tablet(classroom.pairs[1])
    expect(old.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play()
    cards = read_cards(old)
    spare = join(classroom.pairs[0])
    inspect(spare, "move-here")
    button(spare, "Yes, move here").tap()
    assert read_cards(spare) == cards
    expect(said(old, "Tap your names")).to_be_visible()


def test_case_4_both_ends_notice_silence_and_a_move_made_meanwhile_counts_once(
    classroom, join, staff_page, request
):
    wifi = BadWifi(classroom.server.port)
    request.addfinalizer(wifi.close)
    page = join(classroom.pairs[0], base=wifi.url)
    classroom.tablet(classroom.pairs[1])
    controls = staff_page(f"/lessons/{classroom.lesson.pk}/")
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play()
    read_cards(page)
    wifi.working.clear()
    answer(page)
    expect(page.get_by_text("Checking…")).to_be_visible()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    expect(controls.get_by_text("Tablet offline (2)")).to_be_visible()
    inspect(page, "reconnecting")
    assert not Attempt.objects.exists()
    wifi.working.set()
    expect(page.get_by_text("Yes!")).to_be_visible()
    expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    assert Attempt.objects.values("seq").distinct().count() == 1


def test_case_5_after_sigkill_every_screen_carries_on_by_itself(classroom, join, staff_page):
    first, second = (join(pair) for pair in classroom.pairs[:2])
    controls = staff_page(f"/lessons/{classroom.lesson.pk}/")
    expect(controls.get_by_text("On a tablet (4)")).to_be_visible()
    classroom.play(movement="walk")
    cards = read_cards(second)
    answer(first)
    expect(first.get_by_text("Yes!")).to_be_visible()
    classroom.server.kill()
    expect(second.get_by_text("Reconnecting…")).to_be_visible()
    classroom.server.start()
    expect(second.get_by_role("heading", name="Get ready!")).to_be_visible()
    assert read_cards(second) == cards
    answer(second)
    expect(first.get_by_role("heading", name="You won the round!")).to_be_visible()
    button(controls, "Next").tap()
    expect(second.locator(".top-line")).to_contain_text("Round 2")


def test_case_8_a_tablet_whose_clock_says_2010_keeps_the_right_time(classroom, join):
    jump = "{ const real = Date.now; Date.now = () => real() - 5.2e11 + (window.jumped ?? 0); }"
    page = join(classroom.pairs[0], prepare=lambda page: page.add_init_script(jump))
    classroom.tablet(classroom.pairs[1])
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play(round_seconds=600)
    read_cards(page)
    page.evaluate("window.jumped = 3.6e6")
    answer(page)
    expect(page.get_by_text("Yes!")).to_be_visible()
    assert 500 < seconds_shown(page) <= 600
    assert 0 < Entry.objects.get(input__kind="play").input["thought"] < 100_000


def test_case_11_the_check_page_names_a_proxy_that_blocks_sockets(classroom, screens, request):
    wifi = BadWifi(classroom.server.port)
    request.addfinalizer(wifi.close)
    page = screens.open()
    page.goto(f"{wifi.url}/check/")
    expect(page.get_by_role("heading", name="Yes, it is ready.")).to_be_visible()
    inspect(page, "check-ready")

    wifi.blocks_sockets = True
    page.goto(f"{wifi.url}/join/{classroom.lesson.link}/")
    expect(page.get_by_role("link", name="Find out why")).to_be_visible()
    inspect(page, "never-connected")
    page.get_by_role("link", name="Find out why").tap()
    expect(page.get_by_role("heading", name="Not yet.")).to_be_visible()
    expect(page.locator(".problem")).to_contain_text("a proxy or web filter blocks WebSockets")
    inspect(page, "check-blocked")


def test_a_sum_is_shown_with_brackets_and_no_total_and_can_be_typed(classroom, join):
    page = join(classroom.pairs[0])
    classroom.tablet(classroom.pairs[1])
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play(operations="+-*/", lowest=1)
    (a, b, c, d, *_), _ = read_cards(page)
    for step in (0, "+", 1, "-", "*", "(", 2, "+", 4, "Backspace", 3):
        if isinstance(step, int):
            page.locator(".hand button").nth(step).press("Enter")
        else:
            page.keyboard.press(step)
    expect(page.locator("output")).to_have_text(f"({a} + {b}) × ({c} + {d}")
    page.keyboard.press("=")
    expect(page.get_by_text(f"({a} + {b}) × ({c} + {d})")).to_be_visible()
    assert Attempt.objects.first().value == str((a + b) * (c + d))


def test_a_half_built_sum_outlasts_a_pause_and_is_not_sent_unfinished(classroom, join):
    page = join(classroom.pairs[0])
    classroom.tablet(classroom.pairs[1])
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play()
    (a, b, *_), _ = read_cards(page)
    build_sum(page, [("+", 0), ("+", 1)])
    button(page, "minus").tap()
    classroom.teacher.must({"type": "set", "paused": True})
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    classroom.teacher.must({"type": "set", "paused": False})
    expect(page.locator("output")).to_have_text(f"{a} + {b} −")
    page.get_by_role("button", name="OY!", exact=True).tap()
    expect(page.get_by_text("Tap a card next")).to_be_visible()
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("hand", [4, 12])
def test_play_fits_every_screen_with_big_targets_and_names_stay_text(classroom, join, hand):
    Pupil.objects.filter(pk=classroom.pairs[1][0]).update(given="<img src=x>" + "W" * 60)
    page = join(classroom.pairs[0])
    for pair in classroom.pairs[1:]:
        classroom.tablet(pair)
    expect(page.get_by_role("heading", name="You’re in!")).to_be_visible()
    classroom.play("slap-match", hand=hand, operations="+-*/", target="product")
    expect(page.locator(".rivals")).to_contain_text("<img src=x>")
    for size in (TABLET, UPRIGHT, PHONE, {"width": 1180, "height": 740}):
        page.set_viewport_size(size)
        settle(page)
        for box in (each.bounding_box() for each in page.locator(".play button, .target").all()):
            assert min(box["width"], box["height"]) >= 47.5
            assert 0 <= box["x"] <= size["width"] - box["width"]
            assert 0 <= box["y"] <= size["height"] - box["height"]
