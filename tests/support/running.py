"""A lesson that follows a plan, driven from the teacher's page in a browser."""

import msgspec
from playwright.sync_api import expect

from competitions.plans.models import LessonPlan
from tests.support.browser import follow


def make_plan(author, steps, name="Monday", minutes=40):
    return LessonPlan.objects.create(
        school=author.school,
        author=author,
        name=name,
        minutes=minutes,
        steps=msgspec.to_builtins(steps),
    )


def plan_panel(teacher):
    return teacher.get_by_role("region", name="The lesson’s plan")


def start_todays_plan(teacher, name):
    """Starts the plan from the class's page. Returns the QR code's link, for the
    tablets to open.
    """
    follow(teacher.get_by_role("button", name=f"Start “{name}”"))
    expect(plan_panel(teacher)).to_contain_text(name)
    projector = teacher.request.get(teacher.url + "projector/").text()
    return projector.split('data-link="')[1].split('"')[0]


def next_step(teacher, title):
    """Taps Next, and waits until the step with this title has started."""
    follow(plan_panel(teacher).get_by_role("button", name=f"Next: {title}"))
    expect(plan_panel(teacher).get_by_role("heading")).to_contain_text(title)
    assert plan_panel(teacher).get_by_role("alert").all_inner_texts() == []


def end_by_next(teacher):
    follow(plan_panel(teacher).get_by_role("button", name="Next: end the lesson"))
    expect(teacher.get_by_text("The lesson is over, and every tablet")).to_be_visible()
