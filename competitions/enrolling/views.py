"""Creating a class, or adding to one, from pasted names or a file: preview, confirm, undo."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from competitions.enrolling.enrol import carry_out, take_turn
from competitions.enrolling.form import RosterForm
from competitions.enrolling.plan import ImportPlan
from competitions.enrolling.undo import undo, undoable
from competitions.roster.access import classes_of, get_current_class, staff_of
from competitions.roster.forms import NewClassForm
from competitions.roster.models import Import, SchoolClass, Staff, Teaching
from competitions.roster.models.classes import MOST_CLASSES
from competitions.roster_files.text import Unreadable

LAST_IMPORT = "last-import"


@require_http_methods(["GET", "POST"])
def add_names(request: HttpRequest, class_id: int | None = None) -> HttpResponse:
    staff = staff_of(request)
    existing = get_current_class(request, class_id) if class_id else None
    details = None if existing else NewClassForm(request.POST or None)
    form = RosterForm(request)
    context: dict[str, Any] = {"school_class": existing, "details": details, "form": form}
    if not form.has_preview or (details and not details.is_valid()) or "back" in request.POST:
        return render(request, "roster/names.html", context)
    if form.errors:
        return preview(request, context)

    classes = form.classes()
    must_choose = len(classes) > 1 and "only" not in request.POST
    if must_choose or form.cleaned_data["only"] not in ("", *classes):
        form.cleaned_data["only"] = classes[0] if classes else ""
    context["choosing"] = len(classes) > 1
    try:
        ours = existing or _class_for(staff, details)
        plan = ImportPlan(staff.school, form.chosen(), form.choices(), ours, staff)
        if "confirm" not in request.POST or must_choose or plan.unanswered:
            return preview(request, context | {"plan": plan})
        with transaction.atomic():
            take_turn(staff.school)
            ours = existing or _class_for(staff, details)
            if not ours.pk:
                ours.save()
                Teaching.objects.create(staff=staff, school_class=ours)
            plan = ImportPlan(staff.school, form.chosen(), form.choices(), ours, staff)
            _announce(request, plan, carry_out(plan, staff))
    except Unreadable as error:
        form.add_error(None, str(error))
        return preview(request, context)
    return redirect("class", ours.pk)


def preview(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    response = render(request, "roster/preview.html", context)
    # With the usual no-store, the browser's Back button could not return to this POST response.
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def _class_for(staff: Staff, details: NewClassForm | None) -> SchoolClass:
    """The teacher's class of this name, or else a new one, so confirming twice makes only one."""
    assert details is not None
    ours = classes_of(staff).current().filter(teachings__staff=staff)
    same = ours.filter(name__iexact=details.cleaned_data["name"]).first()
    if not same and staff.school.classes.current().count() >= MOST_CLASSES:
        raise Unreadable(_("A school holds at most 2,000 classes."))
    return same or SchoolClass(school=staff.school, **details.cleaned_data)


def _announce(request: HttpRequest, plan: ImportPlan, made: Import | None) -> None:
    if made is None:
        messages.info(request, _("Everyone on that list is already in the class."))
        return
    request.session[LAST_IMPORT] = [plan.targets[0].school_class.pk, made.pk]
    text = ngettext("Added %(count)s pupil.", "Added %(count)s pupils.", plan.added)
    text = text % {"count": plan.added} if plan.added else _("The class is up to date.")
    messages.success(request, text, extra_tags="undo-import")


@require_POST
def undo_names(request: HttpRequest, class_id: int) -> HttpResponse:
    ours, staff = get_current_class(request, class_id), staff_of(request)
    into, pk = request.session.pop(LAST_IMPORT, (None, 0))
    if into == ours.pk and (made := undoable(ours.school).filter(pk=pk, author=staff).first()):
        undo(made, staff)
        messages.success(request, _("The class is as it was before that list."))
    else:
        messages.info(request, _("There is nothing to undo."))
    return redirect("class", ours.pk)
