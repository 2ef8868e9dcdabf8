"""Next year as a draft: where each class and each pupil will go."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.office.class_names import next_class
from competitions.roster.models import (
    Enrolment,
    Invitation,
    Pupil,
    Rollover,
    School,
    SchoolClass,
    Staff,
    Teaching,
)
from competitions.roster.models.classes import MOST_CLASSES, MOST_PUPILS, Grade
from competitions.roster.names import alphabetical
from competitions.tournaments.models import Tournament

EARLIEST = timedelta(days=150)
"""After one new year is started, the next is offered only this long before that year ends."""
JUST_BEGUN = timedelta(days=45)
_UNUSED = [f"pupil__{each}" for each in ("uid", "merged_uids", "merged_source_ids", "merged_names")]
"""Deferred, since these UUID and JSON columns are the slowest to load."""


def latest_rollover(school: School) -> Rollover | None:
    return school.rollovers.exclude(done_at=None).last()


def is_too_soon(school: School) -> bool:
    latest = latest_rollover(school)
    return latest is not None and school.today() < latest.last_day - EARLIEST


def draft_for(school: School) -> Rollover:
    """The saved draft, or else a new one for the year that starts when the current term ends."""
    if saved := school.rollovers.filter(done_at=None).first():
        return saved
    today = school.today()
    begun = school.terms.filter(first_day__lte=today, last_day__gte=today - EARLIEST)
    term = begun.order_by("last_day").last()
    first_day = term.last_day + timedelta(days=1) if term else today
    if term and today - term.first_day < JUST_BEGUN and len(begun) > 1:
        first_day = term.first_day
    return Rollover(school=school, first_day=first_day, last_day=_a_year_on(first_day))


def _a_year_on(first_day: date) -> date:
    """Counted from the first of the month, since not every year has a 29th of February."""
    return date(first_day.year + 1, first_day.month, 1) + timedelta(days=first_day.day - 2)


def usual_move(ours: SchoolClass) -> dict[str, Any]:
    """A class's default move: up one year in grade and name. The oldest classes leave."""
    place = Grade.values.index(ours.grade) + 1
    if place >= len(Grade.values) - ours.school.counts_years:
        return {"name": "", "grade": ours.grade, "teacher": None}
    name, grade = next_class(ours.name, ours.grade)
    return {"name": name, "grade": grade, "teacher": None}


@dataclass
class NewClass:
    name: str
    grade: str
    teachers: list[Staff]
    sources: list[SchoolClass]
    enrolments: dict[int, Enrolment] = field(default_factory=dict)
    """By pupil id, their enrolment in this year's class."""
    follows: SchoolClass | None = None
    """The old class whose teachers it would keep."""
    invited: list[Invitation] = field(default_factory=list)
    """Open invitations to the `follows` class, which will give this class instead."""


class NextYear:
    """The classes and leavers that a draft would produce. Pupils are loaded lazily."""

    def __init__(self, draft: Rollover) -> None:
        self.draft, school = draft, draft.school
        teachings = Prefetch("teachings", Teaching.objects.select_related("staff"))
        self.old = list(school.classes.current().prefetch_related(teachings))
        self._moves = {e.pk: draft.classes.get(str(e.pk)) or usual_move(e) for e in self.old}
        self._staff = {each.pk: each for each in school.staff.filter(is_active=True)}
        self._by_name = {each.name.casefold(): each for each in self.old}
        self._invited: dict[int, list[Invitation]] = defaultdict(list)
        for invitation in school.invitations.prefetch_related("classes"):
            for ours in invitation.classes.all():
                self._invited[ours.pk].append(invitation)
        self._new: dict[str, NewClass] = {}

    @cached_property
    def enrolments(self) -> list[Enrolment]:
        old = {each.pk: each for each in self.old}
        enrolled = Enrolment.objects.filter(school_class__in=old, left_on=None)
        found = list(enrolled.select_related("pupil").defer(*_UNUSED).order_by("pair", "pk"))
        for each in found:
            each.school_class = old[each.school_class_id]
        return found

    @cached_property
    def classes(self) -> list[NewClass]:
        for each in self.old:
            if name := self.move_of(each)["name"]:
                self._class_called(name, each, whole=True)
        for enrolment in self.enrolments:
            if name := self.destination(enrolment):
                new = self._class_called(name, enrolment.school_class, whole=False)
                new.enrolments.setdefault(enrolment.pupil_id, enrolment)
        return sorted(self._new.values(), key=lambda each: each.name.casefold())

    @cached_property
    def leavers(self) -> list[Pupil]:
        staying = {pk for each in self.classes for pk in each.enrolments}
        leaving = {e.pupil_id: e.pupil for e in self.enrolments if e.pupil_id not in staying}
        return sorted(leaving.values(), key=alphabetical)

    def move_of(self, ours: SchoolClass) -> dict[str, Any]:
        return self._moves.get(ours.pk) or usual_move(ours)

    def destination(self, enrolment: Enrolment) -> str:
        """The name of the pupil's next class, or "" for a leaver."""
        usual = self.move_of(enrolment.school_class)["name"]
        return str(self.draft.exceptions.get(str(enrolment.pk), usual))

    def _class_called(self, name: str, source: SchoolClass, whole: bool) -> NewClass:
        move = self.move_of(source)
        if name.casefold() not in self._new:
            # By default an existing name, such as 4B, keeps its teachers, and a new name takes the
            # teachers of the class that its pupils come from.
            model = self._by_name.get(name.casefold(), source)
            teachers = [each.staff for each in model.teachings.all()]
            teachers = [each for each in teachers if each.is_active and not each.is_supply]
            self._new[name.casefold()] = NewClass(
                name, move["grade"], teachers, [], follows=model, invited=self._invited[model.pk]
            )
        new = self._new[name.casefold()]
        if source not in new.sources:
            new.sources.append(source)
        if whole and (chosen := self._staff.get(move["teacher"])):
            picked = {self.move_of(each)["teacher"] for each in new.sources}
            new.teachers = [*(e for e in new.teachers if e.pk in picked and e != chosen), chosen]
        return new

    @property
    def in_several(self) -> list[Pupil]:
        counts = Counter(was.pupil for each in self.classes for was in each.enrolments.values())
        return [pupil for pupil, count in counts.items() if count > 1]

    @property
    def is_early(self) -> bool:
        return self.draft.first_day - self.draft.school.today() > timedelta(days=100)

    def obstacles(self) -> list[str]:
        school = self.draft.school
        live = (Tournament.Status.PLANNED, Tournament.Status.RUNNING)
        lessons = Lesson.objects.filter(school=school, ended_at=None).select_related("school_class")
        found = [
            _("%(name)s is in a lesson. End it first.") % {"name": each.name} for each in lessons
        ]
        found += [
            _("The tournament %(name)s is not over. Finish it, or call it off under its Rules.")
            % {"name": t.title}
            for t in school.tournaments.filter(status__in=live)
        ]
        text = _("A class holds at most %(most)s pupils, and %(name)s would have more.")
        full = (each for each in self.classes if len(each.enrolments) > MOST_PUPILS)
        found += [text % {"name": each.name, "most": MOST_PUPILS} for each in full]
        if len(self.classes) > MOST_CLASSES:
            found.append(_("A school holds at most 2,000 classes."))
        return found
