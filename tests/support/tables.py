"""Keeps a browser in step with a game, and checks that the game fits the screen."""

import pytest

from tests.support.browser import TABLET, UPRIGHT, inspect, settle
from tests.support.server import eventually


def in_step(page, twin):
    """Waits until the page has drawn the view that `twin`, a socket at the same table, has."""
    frame = twin.wait("view")
    shared = [zone for zone in frame["view"].get("zones", []) if zone["name"] == "tops"]
    drawn = "document.querySelector('oy-tablet').tables[0].view"
    # Manic's top cards change within one cue, so they are compared too.
    eventually(
        lambda: (
            (view := page.evaluate(drawn))["cue"] >= frame["view"]["cue"]
            and (twin.wait("view") is not frame or all(zone in view["zones"] for zone in shared))
        )
    )
    settle(page)


def fits(page, name):
    """Checks portrait and landscape: nothing is off the screen, and every key fits a finger."""
    for size, way in ((UPRIGHT, "upright"), (TABLET, "sideways")):
        page.set_viewport_size(size)
        # The screen fits its cards to the new size over the next frames.
        for _frame in range(3):
            page.evaluate("new Promise(requestAnimationFrame)")
        inspect(page, f"{name}-{way}")
        boxes = page.locator("oy-tablet button, oy-card").evaluate_all(
            "(all) => all.map((each) => [each.tagName, each.getBoundingClientRect().toJSON()])"
        )
        assert boxes
        for tag, box in boxes:
            assert tag != "BUTTON" or min(box["width"], box["height"]) >= 47.5
            assert 0 <= box["left"] <= box["right"] <= size["width"]
            assert 0 <= box["top"] <= box["bottom"] <= size["height"]


def look_for(classroom, page, chance):
    """Presses the teacher's Next until `chance()` says that the child found something to play."""
    for _ in range(150):
        view = classroom.teacher.view
        if view["phase"] == "play":
            in_step(page, classroom.teacher)
            if chance():
                return
        classroom.teacher.ask(classroom.teacher.control("next"))
    pytest.fail("the child never had a chance")
