"""Creating a class, or adding to one, from pasted names or a file: preview, confirm, undo."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from competitions.roster.access import classes_of, get_class, staff_of
from competitions.roster.forms import ClassForm, NamesForm
from competitions.roster.importing import enrol
from competitions.roster.importing.text import Unreadable
from competitions.roster.models import SchoolClass, Teaching
from competitions.roster.signals import class_changed

LAST_IMPORT = "last-import"


@require_http_methods(["GET", "POST"])
def add_names(request: HttpRequest, class_id: int | None = None) -> HttpResponse:
    existing = get_class(request, class_id) if class_id else None
    data = request.POST or None
    details = None if existing else ClassForm(data)
    names = NamesForm(data, request.FILES or None)
    context: dict[str, Any] = {"school_class": existing, "details": details, "form": names}
    if not names.is_valid() or (details and not details.is_valid()) or "back" in request.POST:
        return render(request, "roster/names.html", context)

    must_choose = len(names.classes()) > 1 and "only" not in request.POST
    if must_choose:
        names.cleaned_data["only"] = names.classes()[0]
    listed = names.chosen()
    confirmed = "confirm" in request.POST and not must_choose
    try:
        # The preview is the real import, rolled back, so the two cannot disagree.
        with transaction.atomic():
            school_class = existing or _class_for(request, details)
            everyone = [replace(pupil, classes=("",)) for pupil in listed]
            added = enrol.enrol(school_class.school, everyone, {"": school_class})
            transaction.set_rollback(not confirmed)
    except Unreadable as error:
        names.add_error(None, str(error))
        return render(request, "roster/names.html", context)

    if confirmed:
        _announce(request, school_class, added)
        return redirect("class", school_class.pk)
    keys = [(pupil.given.casefold(), pupil.family.casefold()) for pupil in listed]
    context |= {
        "pupils": [
            (pupil, place in added.rows, keys.count(keys[place]) > 1)
            for place, pupil in enumerate(listed)
        ],
        "new": len(added.rows),
    }
    # A browser cannot go back to the answer to a POST that it was told not to keep.
    response = render(request, "roster/preview.html", context)
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def _class_for(request: HttpRequest, details: ClassForm | None) -> SchoolClass:
    """A name that the teacher already has means that class, so confirming twice makes one."""
    assert details is not None
    staff = staff_of(request)
    ours = classes_of(staff).filter(teachings__staff=staff)
    if same := ours.filter(name__iexact=details.cleaned_data["name"]).first():
        return same
    school_class = SchoolClass.objects.create(school=staff.school, **details.cleaned_data)
    Teaching.objects.create(staff=staff, school_class=school_class)
    return school_class


def _announce(request: HttpRequest, school_class: SchoolClass, added: enrol.Added) -> None:
    class_changed.send(SchoolClass, school_class=school_class)
    count = len(added.enrolments)
    if not count:
        messages.info(request, _("Everyone on that list is already in the class."))
        return
    request.session[LAST_IMPORT] = {
        "class": school_class.pk,
        "enrolments": [each.pk for each in added.enrolments],
        "pupils": [each.pk for each in added.pupils],
    }
    text = ngettext("Added %(count)s pupil.", "Added %(count)s pupils.", count)
    messages.success(request, text % {"count": count}, extra_tags="undo-import")


@require_POST
def undo_names(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    last = request.session.pop(LAST_IMPORT, None)
    if last and last["class"] == school_class.pk:
        enrol.undo(school_class, last["enrolments"], last["pupils"])
        class_changed.send(SchoolClass, school_class=school_class)
        messages.success(request, _("Those pupils have been taken out again."))
    else:
        messages.info(request, _("There is nothing to undo."))
    return redirect("class", school_class.pk)
