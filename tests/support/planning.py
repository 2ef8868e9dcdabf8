"""Builds lesson plans, and drives the plan editor in a browser."""

import re

from competitions.plans.steps import PlanStep
from tests.support.browser import follow, link, press, tab

PRACTICE = PlanStep("practice")


def game_step(slug, minutes=5, skills="", **values):
    return PlanStep("game", slug, minutes, skills, {"sides": "pairs", **values})


def add_step(page, name, minutes=None, skills=()):
    """Adds a step in the editor by its button's text, and returns the step, still open."""
    follow(page.locator(".step-menu").get_by_role("button", name=name, exact=True))
    step = page.locator("#open")
    if minutes:
        step.locator(".step-minutes input").fill(str(minutes))
    for skill in skills:
        step.get_by_role("checkbox", name=re.compile(f"^{skill}")).first.check()
    return step


def plan_lesson(page, name, steps, day=None, minutes=40):
    """Writes a plan, starting from any of a class's pages.

    Each step is the arguments of `add_step`, such as ("Practice", 5). With a `day`, the browser
    ends on the Plans tab, and otherwise on the plan's own page.
    """
    tab(page, "Plan")
    link(page, "Plan a lesson")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Length in minutes").fill(str(minutes))
    for step in steps:
        add_step(page, *step)
    press(page, "Save")
    if day:
        page.get_by_label("Day", exact=True).fill(day.isoformat())
        press(page, "Put it on the calendar")
