"""`Run`: a lesson's own copy of a plan, and the step that it has reached."""

import secrets
from datetime import datetime

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct, field

from competitions.lessons.models import Lesson
from competitions.lessons.signals import lesson_changed
from competitions.plans.steps import PlanStep
from games.registry import PLAYABLE

OPENING_MINUTES = 1
"""Time for finding tables and the practice round, before a game's own time limit starts."""
PRACTICE_PICTURE = "🎲"


def new_turn() -> str:
    return secrets.token_hex(6)


class Run(Struct):
    key: str
    """The key of the plan that it was copied from."""
    name: str
    minutes: int
    steps: list[PlanStep]
    turn: str = field(default_factory=new_turn)
    """A random token, replaced at every save.

    A button that sends an old one does nothing, so a double tap, a stale page or two adults
    together move only one step.
    """
    place: int = -1
    """The index of the present step, or -1 before the first."""
    since: datetime | None = None
    """When the present step started. None if it has not."""
    problem: str = ""
    """Why the present step could not start, in words for the teacher."""
    began: dict[int, datetime] = {}
    """By index, when each step first started."""
    done_before: int = 0
    """The length of `Lesson.choices` at the last save. Later entries did not come from the plan."""

    @classmethod
    def of(cls, lesson: Lesson) -> "Run | None":
        return msgspec.convert(lesson.plan, cls, str_keys=True) if lesson.plan else None

    @property
    def step(self) -> PlanStep | None:
        return self.steps[self.place] if self.place >= 0 else None

    @property
    def coming(self) -> int:
        """The index of the step that Next starts. After the last, it ends the lesson."""
        return self.place if self.step and not self.since else self.place + 1

    @property
    def started_at(self) -> datetime | None:
        """The lesson's clock runs from its first step, however long the tablets took to join."""
        return min(self.began.values(), default=None)

    def set_aside(self, lesson: Lesson) -> bool:
        """Whether the teacher has since started something that is not in the plan."""
        return len(lesson.choices) > self.done_before


def save_run(lesson: Lesson, run: Run | None) -> None:
    """Stores the run, or with None drops the plan. It writes nothing to a lesson that has ended."""
    if run:
        run.turn, run.done_before = new_turn(), len(lesson.choices)
    lesson.plan = msgspec.to_builtins(run, str_keys=True)
    Lesson.objects.filter(pk=lesson.pk, ended_at=None).update(plan=lesson.plan)
    lesson_changed.send(Lesson, lesson_id=lesson.pk)


def title_of(step: PlanStep) -> str:
    """The step's title. It names no group, so children may see it."""
    if step.kind == "practice":
        return _("Practice")
    return _(PLAYABLE[step.slug].name)


def picture_of(step: PlanStep) -> str:
    return PLAYABLE[step.slug].picture if step.slug in PLAYABLE else PRACTICE_PICTURE
