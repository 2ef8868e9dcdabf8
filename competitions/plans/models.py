"""Lesson plans, and the days that they are to be taught."""

from functools import cached_property

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from competitions.plans.steps import PlanStep
from competitions.roster.models import School, SchoolClass, Staff

LONGEST_NAME = 80
LONGEST_MINUTES = 240
LONGEST_STEP_MINUTES = 60
MOST_STEPS = 30
MOST_PLANS = 500
"""For each author."""
MOST_PLANNED = 500
"""On one class's calendar."""


class LessonPlan(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="lesson_plans")
    author = models.ForeignKey(Staff, models.PROTECT, related_name="lesson_plans")
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    minutes = models.PositiveSmallIntegerField(_("length in minutes"), default=40)
    steps = models.JSONField(default=list)
    """A list of `PlanStep`, as JSON."""
    shared = models.BooleanField(_("Share with my colleagues"), default=False)
    changed_at = models.DateTimeField(default=timezone.now)

    ready_key = ""
    """Set only on a built-in ("ready") plan, which is never stored."""

    @property
    def key(self) -> str:
        """The plan's id in addresses and forms."""
        return self.ready_key or str(self.pk)

    @cached_property
    def plan_steps(self) -> list[PlanStep]:
        return msgspec.convert(self.steps, list[PlanStep])


class PlannedLesson(models.Model):
    """A plan on a class's calendar."""

    plan = models.ForeignKey(LessonPlan, models.CASCADE, null=True, related_name="planned_lessons")
    ready_key = models.CharField(max_length=40, blank=True)
    """The key of a built-in plan. When it is set, `plan` is null."""
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="planned_lessons")
    day = models.DateField(_("day"))
    time = models.TimeField(pgettext_lazy("of day", "time"), null=True, blank=True)
    planned_by = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    sequence = models.PositiveIntegerField(default=0)
    """iCalendar's SEQUENCE: it rises at each move, so that calendar apps update the event."""

    class Meta:
        ordering = ["day", models.F("time").asc(nulls_last=True), "pk"]

    @property
    def plan_key(self) -> str:
        return self.ready_key or str(self.plan_id)
