"""Importing the whole school's roster: preview, progress and undo."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from competitions.enrolling.form import RosterForm
from competitions.enrolling.plan import ImportPlan
from competitions.enrolling.undo import undo, undoable
from competitions.enrolling.views import preview
from competitions.jobs.models import Job
from competitions.office.importing import ask_for_import
from competitions.roster.access import administrator_of
from competitions.roster_files.text import Unreadable

LISTED = 20


@require_http_methods(["GET", "POST"])
def school_import(request: HttpRequest) -> HttpResponse:
    staff = administrator_of(request)
    form = RosterForm(request)
    context: dict[str, object] = {"form": form, "whole_school": True}
    if not form.has_preview or "back" in request.POST:
        recent = undoable(staff.school).select_related("author")[:LISTED]
        return render(request, "office/import.html", context | {"recent": recent})
    if form.errors:
        return preview(request, context)
    plan = None
    try:
        plan = ImportPlan(staff.school, form.chosen(), form.choices())
    except Unreadable as error:
        form.add_error(None, str(error))
    if "confirm" in request.POST and not (plan and plan.unanswered):
        waiting = staff.school.jobs.filter(kind=Job.Kind.IMPORT, status__in=Job.UNFINISHED).first()
        if waiting:
            messages.warning(
                request, _("This import was already under way, so yours has not begun.")
            )
        job = waiting or ask_for_import(staff, form.chosen(), form.choices())
        return redirect("import-job", job.uid)
    return preview(request, context | {"plan": plan})


@require_GET
def import_job(request: HttpRequest, uid: UUID) -> HttpResponse:
    school = administrator_of(request).school
    job = get_object_or_404(school.jobs.defer("asked"), uid=uid, kind=Job.Kind.IMPORT)
    context = {"job": job, "made": undoable(school).filter(pk=job.outcome.get("import", 0)).first()}
    template = "office/import_state.html" if "turn" in request.GET else "office/import_job.html"
    return render(request, template, context)


@require_POST
def undo_import(request: HttpRequest, import_id: int) -> HttpResponse:
    staff = administrator_of(request)
    made = undoable(staff.school).filter(pk=import_id).first()
    if made is None:
        messages.info(request, _("There is nothing to undo."))
    elif kept := undo(made, staff):
        text = ngettext(
            "Undone. %(count)s of its pupils has a record by now, and has been kept.",
            "Undone. %(count)s of its pupils have a record by now, and have been kept.",
            kept,
        )
        messages.success(request, text % {"count": kept})
    else:
        messages.success(request, _("That import has been undone."))
    return redirect("school-import")
