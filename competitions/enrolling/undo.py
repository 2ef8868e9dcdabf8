"""Undoes an import, keeping any pupil who has played since."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from competitions.enrolling.enrol import take_turn
from competitions.roster.grouping import leave_class, place_newcomers
from competitions.roster.models import (
    Act,
    Enrolment,
    Import,
    Membership,
    Pupil,
    School,
    SchoolClass,
    Staff,
    audit,
)
from competitions.roster.moving import unused
from competitions.roster.signals import class_changed

UNDO_FOR = timedelta(days=7)
_AT_ONCE = 500


def undoable(school: School) -> QuerySet[Import]:
    """Imports of the last week, except those before a new year, which closed their classes."""
    year = school.rollovers.filter(done_at__gt=OuterRef("at"))
    recent = school.imports.filter(~Exists(year), at__gt=timezone.now() - UNDO_FOR)
    return recent.order_by("-pk")


def forget_old_imports() -> None:
    Import.objects.filter(at__lt=timezone.now() - UNDO_FOR).delete()


@transaction.atomic
def undo(made: Import, by: Staff) -> int:
    """Returns how many of the import's new pupils were kept, because they now have a history."""
    take_turn(made.school)
    if not Import.objects.filter(pk=made.pk).delete()[0]:
        return 0
    touched: set[int] = set()
    for some in _batches(made.enrolments):
        touched |= set(Enrolment.objects.filter(pk__in=some).values_list("school_class", flat=True))
    ours, kept = set(made.enrolments), 0
    for some in _batches(made.pupils):
        theirs = Enrolment.objects.filter(pupil__in=some).values_list("pk", "pupil")
        elsewhere = [pupil for pk, pupil in theirs if pk not in ours]
        pupils = Pupil.objects.filter(pk__in=some)
        unused(pupils.exclude(pk__in=elsewhere)).delete()
        kept += pupils.filter(erased=False).count()
    for some in _batches(made.enrolments):
        for enrolment in Enrolment.objects.filter(pk__in=some, left_on=None):
            _take_out(enrolment)
    for some in _batches(made.ended):
        for enrolment in Enrolment.objects.filter(pk__in=some, pupil__archived_on=None):
            touched.add(enrolment.school_class_id)
            _put_back(enrolment)
    for pk, was in made.before.items():
        # Somebody who is in a class by now cannot go back to the archive.
        if was.get("archived_on") and Enrolment.objects.filter(pupil=pk, left_on=None).exists():
            del was["archived_on"]
        Pupil.objects.filter(pk=pk, erased=False).update(**was)
    empty = Q(enrolments=None, lessons=None, matches=None, tournaments=None, sittings=None)
    SchoolClass.objects.filter(empty, pk__in=made.classes).delete()
    for each in SchoolClass.objects.filter(pk__in=touched):
        class_changed.send(SchoolClass, school_class=each)
    audit(by, Act.IMPORT_UNDONE, len(made.pupils))
    return kept


def _take_out(enrolment: Enrolment) -> None:
    """Ends the enrolment, and deletes it altogether unless the child has played in that class."""
    pupil, ours = enrolment.pupil, enrolment.school_class
    leave_class(enrolment)
    if not pupil.sittings.filter(school_class=ours).exists():
        Membership.objects.filter(pupil=pupil, team__school_class=ours).delete()
        pupil.group_places.filter(group__school_class=ours).delete()
        pupil.assignments.filter(school_class=ours).delete()
        pupil.practice_sessions.filter(school_class=ours).delete()
        enrolment.delete()


def _put_back(enrolment: Enrolment) -> None:
    ours = enrolment.school_class
    if not ours.enrolled().filter(pupil=enrolment.pupil_id).exists():
        enrolment.left_on, enrolment.pair = None, 0
        enrolment.save()
        place_newcomers(ours, [enrolment])


def forget(pupil: Pupil) -> None:
    """Takes a pupil out of every import's record, so that no undo touches or names them."""
    theirs = set(pupil.enrolments.values_list("pk", flat=True))
    for made in pupil.school.imports.all():
        made.before.pop(str(pupil.pk), None)
        made.pupils = [pk for pk in made.pupils if pk != pupil.pk]
        made.enrolments = [pk for pk in made.enrolments if pk not in theirs]
        made.ended = [pk for pk in made.ended if pk not in theirs]
        made.save()


def _batches(ids: Collection[Any]) -> Iterator[list[Any]]:
    listed = list(ids)
    return (listed[at : at + _AT_ONCE] for at in range(0, len(listed), _AT_ONCE))
