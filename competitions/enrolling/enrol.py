"""Saves an `ImportPlan`: its classes, pupils and enrolments, and the record for undoing it."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from competitions.enrolling.plan import Choices, ImportPlan, PlannedRow, Target
from competitions.roster.grouping import leave_class, place_newcomers, start_classes
from competitions.roster.models import (
    Act,
    Enrolment,
    Import,
    Pupil,
    RecordRequest,
    School,
    SchoolClass,
    Staff,
    audit,
)
from competitions.roster.signals import class_changed
from competitions.roster.source_terms import terms_of, updated
from competitions.roster_files.reader import Listed, Roster
from competitions.roster_files.text import Unreadable

_CLASS_IDS = {
    "source_id": "source_id",
    "school_source_id": "school_id",
    "term_source_id": "term_id",
}


def take_turn(school: School) -> None:
    """Locks the school's row. Call it first in a transaction that reads and changes the roster."""
    School.objects.select_for_update(no_key=True).get(pk=school.pk)


@transaction.atomic
def enrol(school_class: SchoolClass, listed: Sequence[Listed]) -> list[Pupil]:
    plan = ImportPlan(school_class.school, Roster(list(listed)), Choices(), school_class)
    carry_out(plan, None)
    return [line.pupil for line in plan.lines if line.pupil]


def carry_out(plan: ImportPlan, author: Staff | None) -> Import | None:
    """Saves the plan. Returns its undo record, or None if nothing changed.

    Call it in a transaction, still holding the lock under which the plan was made.
    """
    if plan.unanswered:
        raise Unreadable(_("Some ids and names disagree. Preview the list, and say who is who."))
    made = Import(school=plan.school, author=author)
    new_classes = [each.school_class for each in plan.targets if not each.school_class.pk]
    for target in plan.targets:
        _keep_ids(target)
    made.classes = [each.pk for each in SchoolClass.objects.bulk_create(new_classes)]

    pictures = _Pictures(plan)
    for pupil, lost in plan.ids_given_up():
        _change(pupil, lost, made)
    fresh = []
    for line in plan.lines:
        if line.pupil is None:
            line.pupil = Pupil(school=plan.school, picture=pictures.pick(line), **line.changes)
            fresh.append(line.pupil)
        elif changes := line.changes | pictures.changes(line, line.pupil):
            _change(line.pupil, changes, made)
    made.pupils = [each.pk for each in Pupil.objects.bulk_create(fresh)]
    if author:
        _ask_for_records(plan, author)

    ending = plan.ending
    classes = plan.school.classes.in_bulk({each.school_class_id for each in ending})
    for enrolment in ending:
        enrolment.school_class = classes[enrolment.school_class_id]
        leave_class(enrolment)
        made.ended.append(enrolment.pk)
    made.enrolments = [each.pk for each in _seat(plan, set(made.pupils), set(made.classes))]

    if not (made.pupils or made.enrolments or made.ended or made.before):
        return None
    made.save()
    only = plan.targets[0].school_class if len(plan.targets) == 1 else None
    audit(author or plan.school, Act.IMPORTED, len(plan.lines), school_class=only)
    classes |= {each.school_class.pk: each.school_class for each in plan.targets}
    for pk in classes.keys() - made.classes:
        class_changed.send(SchoolClass, school_class=classes[pk])
    return made


def _change(pupil: Pupil, changes: dict[str, Any], made: Import) -> None:
    was = {name: getattr(pupil, name) for name in changes}
    if was.get("archived_on"):
        was["archived_on"] = was["archived_on"].isoformat()
    made.before[str(pupil.pk)] = was | made.before.get(str(pupil.pk), {})
    Pupil.objects.filter(pk=pupil.pk).update(**changes)


def _ask_for_records(plan: ImportPlan, author: Staff) -> None:
    for line in plan.withheld:
        asked = {"record": line.withheld, "school_class": line.targets[0].school_class}
        RecordRequest.objects.get_or_create(
            newcomer=line.pupil, defaults=asked | {"author": author}
        )


def _keep_ids(target: Target) -> None:
    ours = target.school_class
    ids = {field: getattr(target.details, name) for field, name in _CLASS_IDS.items()}
    if listed := target.details.terms:
        ids["source_terms"] = [list(each) for each in updated(terms_of(ours), listed)]
    changed = {
        field: value for field, value in ids.items() if value not in ("", getattr(ours, field))
    }
    for field, value in changed.items():
        setattr(ours, field, value)
    if ours.pk and changed:
        ours.save(update_fields=changed)


def _seat(plan: ImportPlan, new_pupils: set[int], new_classes: set[int]) -> list[Enrolment]:
    today = plan.school.today()
    joining = {
        target.school_class: [
            Enrolment(pupil=line.pupil, school_class=target.school_class, joined_on=today)
            for line in target.joining
            if line.pupil
        ]
        for target in plan.targets
    }
    # A new class of new pupils has no existing pairs, teams or separations, so it is made in bulk.
    simple = {
        ours: theirs
        for ours, theirs in joining.items()
        if ours.pk in new_classes and all(each.pupil_id in new_pupils for each in theirs)
    }
    start_classes(simple)
    for ours, theirs in joining.items():
        if theirs and ours not in simple:
            place_newcomers(ours, Enrolment.objects.bulk_create(theirs))
    return [each for theirs in joining.values() for each in theirs]


class _Pictures:
    """Chooses pictures so that, where possible, no two children in a class share one."""

    def __init__(self, plan: ImportPlan) -> None:
        known = self._known = plan.known
        self._taken = {
            target: {known.pupils[pk].picture for pk in known.enrolled[target.school_class.pk]}
            for target in plan.targets
        }

    def pick(self, line: PlannedRow, usual: int = 0) -> int:
        sets = [self._taken[each] for each in line.targets]
        picture = next(n for n in chain([usual], count()) if not any(n in each for each in sets))
        for each in sets:
            each.add(picture)
        return picture

    def changes(self, line: PlannedRow, pupil: Pupil) -> dict[str, int]:
        """A child who is in another class too keeps the picture that they know."""
        if not line.joins or self._known.classes_of[pupil.pk]:
            for target in line.targets:
                self._taken[target].add(pupil.picture)
            return {}
        picture = self.pick(line, pupil.picture)
        return {} if picture == pupil.picture else {"picture": picture}
