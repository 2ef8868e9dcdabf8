"""The steps of a plan while it is being edited, kept in a hidden field until Save stores them.

One step at a time is open, with all its choices. The others show only their minutes.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from competitions.matches.levels.picker import ROWS
from competitions.pages.plans.forms import MinutesForm, StepForm
from competitions.pages.plans.outline import Outline, StepOutline
from competitions.plans.models import LONGEST_STEP_MINUTES, MOST_STEPS
from competitions.plans.repeating import check_minutes
from competitions.plans.steps import PlanStep
from competitions.roster.models import SchoolClass
from competitions.skills.catalogue import SKILLS
from competitions.web.errors import Cannot
from competitions.web.parameters import whole_number
from games.lengths import minutes
from games.options import skill_keys
from games.registry import CHECKS, GAMES

LARGEST_STEPS_BYTES = 200_000
_SLUGS: dict[str, Any] = {"game": GAMES, "check": CHECKS, "practice": ("",)}
_SKILLS = {*SKILLS, *(key for _title, row in ROWS for key in row)}


def fingerprint(steps: Sequence[PlanStep]) -> str:
    return sha256(msgspec.json.encode(steps, order="sorted")).hexdigest()


def read_steps(text: str) -> list[PlanStep]:
    """Parses the hidden field. Only the editor writes it, so anything malformed is a 400."""
    try:
        steps = msgspec.json.decode(text[:LARGEST_STEPS_BYTES], type=list[PlanStep])
    except msgspec.DecodeError:
        raise BadRequest from None
    if len(steps) > MOST_STEPS or not all(map(_is_well_formed, steps)):
        raise BadRequest
    return steps


def _is_well_formed(step: PlanStep) -> bool:
    texts = (step.group, *step.group_skills, *step.values, *map(str, step.values.values()))
    return (
        step.slug in _SLUGS[step.kind]
        and _SKILLS.issuperset(skill_keys(",".join([step.skills, *step.group_skills.values()])))
        and all(isinstance(each, int | str) for each in step.values.values())
        and not any("\0" in each for each in texts)
    )


def new_step(what: str, grade: str) -> PlanStep:
    """`what` is the slug of a game or a check, or "practice"."""
    if what in GAMES:
        length = min(minutes(GAMES[what], grade), LONGEST_STEP_MINUTES)
        return PlanStep("game", what, length, values={"sides": "pairs"})
    if what in CHECKS:
        return PlanStep("check", what, check_minutes(what))
    if what == "practice":
        return PlanStep("practice")
    raise BadRequest


class DraftRow(NamedTuple):
    line: StepOutline
    minutes: MinutesForm
    choices: StepForm | None


class Draft:
    def __init__(
        self,
        school_class: SchoolClass,
        steps: Sequence[PlanStep],
        opened: int | None = None,
        data: QueryDict | None = None,
    ) -> None:
        self._class, self._steps, self.opened = school_class, list(steps), opened
        self.outline = Outline(school_class)
        self._minutes = [MinutesForm(step, at, data) for at, step in enumerate(steps)]
        self.choices = (
            None
            if opened is None
            else StepForm(steps[opened], school_class, self.outline.groups, data)
        )

    @classmethod
    def posted(cls, school_class: SchoolClass, data: QueryDict) -> "Draft":
        steps = read_steps(data.get("steps", ""))
        place = data.get("opened", "")
        opened = whole_number(place, 0, len(steps) - 1) if place else None
        return cls(school_class, steps, opened, data)

    def steps(self, without: int | None = None) -> list[PlanStep] | None:
        """The steps with the typed changes, leaving out step `without`.

        None if any has an error.
        """
        steps = []
        for at, (step, form) in enumerate(zip(self._steps, self._minutes, strict=True)):
            choices = self.choices if at == self.opened else None
            if at == without:
                continue
            if form.errors or (choices and choices.errors):
                return None
            typed = choices.step() if choices and choices.is_bound else step
            steps.append(replace(typed, **form.cleaned_data) if form.is_bound else typed)
        return steps

    def after(self, button: str) -> "Draft":
        """The draft after a button such as "add tots" or "up 2", or this one if it has errors."""
        action, _space, what = button.partition(" ")
        at = None if action in ("add", "close") else whole_number(what, 0, len(self._steps) - 1)
        steps = self.steps(without=at if action == "remove" else None)
        if steps is None:
            return self
        opened = None
        if action == "add":
            if len(steps) >= MOST_STEPS:
                raise Cannot(_("A plan has at most %(most)s steps.") % {"most": MOST_STEPS})
            opened = len(steps)
            steps.append(new_step(what, self._class.grade))
        elif action == "open":
            opened = at
        elif action in ("up", "down") and at is not None:
            steps.insert(max(0, at - 1) if action == "up" else at + 1, steps.pop(at))
        elif action not in ("remove", "close"):
            raise BadRequest
        return Draft(self._class, steps, opened)

    def rows(self) -> list[DraftRow]:
        return [
            DraftRow(self.outline.line(step), form, self.choices if at == self.opened else None)
            for at, (step, form) in enumerate(zip(self._steps, self._minutes, strict=True))
        ]

    def as_json(self) -> str:
        return msgspec.json.encode(self._steps).decode()

    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps() or self._steps)
