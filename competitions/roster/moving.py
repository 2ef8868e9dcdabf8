"""A pupil's place in the school: joining a class, leaving them all, and coming back."""

from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competitions.roster.grouping import leave_class, place_newcomers
from competitions.roster.models import Act, Enrolment, Pupil, SchoolClass, Staff, audit
from competitions.roster.models.classes import MOST_PUPILS
from competitions.roster.signals import class_changed
from competitions.web.errors import Cannot


@transaction.atomic
def join_class(
    pupil: Pupil, ours: SchoolClass, by: Staff, leaving: Enrolment | None = None
) -> None:
    """Enrols the pupil. Past results stay with the old class, and progress follows the child."""
    if leaving:
        take_out(leaving)
    others = [each.pupil for each in ours.enrolled()]
    if pupil not in others:
        if len(others) >= MOST_PUPILS:
            raise Cannot(_("A class holds at most %(most)s pupils.") % {"most": MOST_PUPILS})
        taken = {each.picture for each in others}
        if pupil.picture in taken and not pupil.enrolments.filter(left_on=None).exists():
            pupil.picture = next(n for n in count() if n not in taken)
        pupil.archived_on = None
        pupil.save(update_fields=["picture", "archived_on"])
        enrolment = ours.enrolments.create(pupil=pupil, joined_on=ours.school.today())
        place_newcomers(ours, [enrolment])
        class_changed.send(SchoolClass, school_class=ours)
    audit(by, Act.PUPIL_MOVED, pupil=pupil, school_class=ours)


def take_out(enrolment: Enrolment) -> None:
    leave_class(enrolment)
    class_changed.send(SchoolClass, school_class=enrolment.school_class)


@transaction.atomic
def archive(pupil: Pupil, by: Staff) -> None:
    """Takes the pupil out of every class. Nothing is deleted, and joining a class undoes it."""
    for enrolment in pupil.enrolments.filter(left_on=None):
        take_out(enrolment)
    if not pupil.archived_on:
        pupil.archived_on = pupil.school.today()
        pupil.save(update_fields=["archived_on"])
        audit(by, Act.ARCHIVED, pupil=pupil)


def unused(pupils: QuerySet[Pupil]) -> QuerySet[Pupil]:
    """The pupils with no history, whose deletion would lose nothing but a name."""
    return pupils.filter(
        held=False, erased=False, sittings=None, attempts=None, entries=None, comments=None
    ).filter(paper_scores=None)
