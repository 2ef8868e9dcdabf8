"""POST views behind a class's Today page: absences, swaps, the room's desks and the grade."""

from collections.abc import Callable, Iterable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from competitions.roster import grouping
from competitions.roster.access import get_class_to_lead
from competitions.roster.models import Enrolment, SchoolClass
from competitions.roster.models.classes import MOST_DESKS, MOST_ROWS, Grade
from competitions.roster.signals import class_changed
from competitions.saving.edits import ShownValue, fact, is_stale
from competitions.web.errors import OverLimit
from competitions.web.parameters import row_id, whole_number


def changes_class(
    change: Callable[[HttpRequest, SchoolClass], None],
) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, class_id: int) -> HttpResponse:
        school_class = get_class_to_lead(request, class_id)
        change(request, school_class)
        class_changed.send(SchoolClass, school_class=school_class)
        return redirect("class", class_id)

    return view


def _enrolment(school_class: SchoolClass, pupil: str) -> Enrolment:
    return get_object_or_404(school_class.enrolled(), pupil=row_id(pupil))


def pairs_shown(enrolments: Iterable[Enrolment]) -> dict[str, ShownValue]:
    """The pairs for `is_stale`, so that two teachers making one swap do not cancel out."""
    label = _("the partner of %(name)s")
    return {
        f"pair-{each.pupil_id}": fact(label % {"name": each.pupil.name}, each.pair)
        for each in enrolments
    }


def room_shown(school_class: SchoolClass) -> dict[str, ShownValue]:
    return {"room": fact(_("The room"), *school_class.rows)}


@changes_class
def absence(request: HttpRequest, school_class: SchoolClass) -> None:
    absent = "absent" in request.POST
    pupil = _enrolment(school_class, request.POST.get("absent" if absent else "present", "")).pupil
    grouping.mark_absent(pupil, absent)


@changes_class
def swap(request: HttpRequest, school_class: SchoolClass) -> None:
    chosen = request.POST.getlist("pupil")
    if len(set(chosen)) == len(chosen) == 2:
        two = [_enrolment(school_class, pupil) for pupil in chosen]
        if not is_stale(request, pairs_shown(two)):
            grouping.swap(*two)
    else:
        messages.info(request, _("Pick two children to swap."))


@changes_class
def room(request: HttpRequest, school_class: SchoolClass) -> None:
    """Takes the whole room each time, such as "3,3,4", so a repeated tap changes nothing."""
    rows = request.POST.get("rows", "").split(",")
    limit = _("A room has at most %(rows)s rows of %(desks)s desks.")
    limit %= {"rows": MOST_ROWS, "desks": MOST_DESKS}
    if len(rows) > MOST_ROWS:
        raise OverLimit(limit)
    if is_stale(request, room_shown(school_class)):
        return
    school_class.rows = [whole_number(desks, 1, MOST_DESKS, limit) for desks in rows if desks]
    school_class.save(update_fields=["rows"])


@changes_class
def grade(request: HttpRequest, school_class: SchoolClass) -> None:
    school_class.grade = request.POST.get("grade", "")
    if school_class.grade not in Grade.values:
        raise BadRequest
    school_class.save(update_fields=["grade"])
