"""The plan's progress, as sent to a lesson's screens. Children see it, so it names no group."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from competitions.lessons.models import Lesson
from competitions.matches.game_names import name_for_children
from competitions.plans.run import Run, picture_of, title_of
from competitions.plans.steps import PlanStep

MINUTE_MS = 60_000


@dataclass(frozen=True)
class Clock:
    """Times left, in milliseconds from now, so that a wrong clock on a screen does not matter."""

    minutes: int
    """The planned length of the whole lesson."""
    lesson_left: int
    step_left: int
    later: int
    """The length of the steps that are still to start."""


@dataclass(frozen=True)
class PlanProgress:
    turn: str
    """A version string that changes whenever the teacher's page must fetch its panel again."""
    now: str
    next: str
    practising: bool
    """Whether the current step is practice."""
    clock: Clock | None
    """None until the first step has started."""


def turn_of(lesson: Lesson) -> str:
    run = Run.of(lesson)
    return f"{run.turn}-{len(lesson.choices)}" if run else ""


def progress_of(lesson: Lesson) -> PlanProgress | None:
    if (run := Run.of(lesson)) is None:
        return None
    step = run.step if run.since and not run.set_aside(lesson) else None
    return PlanProgress(
        turn=turn_of(lesson),
        now=_label(step),
        next=_label(next(iter(run.steps[run.coming :]), None)),
        practising=bool(step and step.kind == "practice" and lesson.practice_open),
        clock=_clock(run),
    )


def _label(step: PlanStep | None) -> str:
    """The step's picture and title, as the projector shows them."""
    if step is None:
        return ""
    title = title_of(step) if step.kind == "practice" else name_for_children(step.slug)
    return f"{picture_of(step)} {title}"


def _clock(run: Run) -> Clock | None:
    if run.started_at is None:
        return None
    return Clock(
        minutes=run.minutes,
        lesson_left=run.minutes * MINUTE_MS - _ms_since(run.started_at),
        step_left=run.step.minutes * MINUTE_MS - _ms_since(run.since)
        if run.step and run.since
        else 0,
        later=sum(each.minutes for each in run.steps[run.coming :]) * MINUTE_MS,
    )


def _ms_since(then: datetime) -> int:
    return max(0, (timezone.now() - then) // timedelta(milliseconds=1))
