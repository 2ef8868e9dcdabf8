"""The page of what is stored, the retention schedule, and one child's copy and erasure."""

from io import BytesIO

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.privacy.copy import write_copy
from competitions.privacy.erasure import erase, objection_to_erasing
from competitions.privacy.forms import ErasureForm, ScheduleForm
from competitions.privacy.inventory import INVENTORY
from competitions.privacy.mentions import mentions_of
from competitions.privacy.models import MONTHS
from competitions.privacy.retention import overdue, schedule_of
from competitions.roster.access import administrator_of, get_pupil, staff_of
from competitions.roster.models import Act, audit
from competitions.saving.edits import Edit
from competitions.sheets.names import file_name
from competitions.web.errors import Cannot


@require_http_methods(["GET", "POST"])
def privacy(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request) if request.method == "GET" else administrator_of(request)
    form = ScheduleForm(request.POST or None, instance=schedule_of(staff.school))
    edit, losing = Edit(request, form), None
    if edit.is_valid():
        due = overdue(form.instance)
        losing = {name: due[name][0].count() for name in ("leavers", "answers")}
        if "sure" in request.POST or not any(losing.values()):
            form.save()
            audit(staff, Act.SCHEDULE_CHANGED, ", ".join(map(str, form.cleaned_data.values())))
            messages.success(request, _("Saved. It is applied every night."))
            return redirect("privacy")
    saved = schedule_of(staff.school)
    kept_for = {name: str(dict(MONTHS)[getattr(saved, name)]) for name in form.fields}
    kept_for["leavers"] = (
        _("%(time)s after they are archived") % {"time": kept_for["leavers"]}
        if saved.leavers
        else _("Until the child is erased")
    )
    kept = [(each, kept_for.get(str(each.until), each.until)) for each in INVENTORY]
    context = {"kept": kept, "form": form, "edit": edit, "losing": losing}
    return render(request, "privacy/privacy.html", context)


@require_GET
def copy(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil, out = get_pupil(request, pupil_id), BytesIO()
    write_copy(out, pupil)
    audit(staff_of(request), Act.DOWNLOADED, "record.zip", pupil=pupil)
    disposition = content_disposition_header(True, file_name(pupil.name, "record.zip")) or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(out.getvalue(), "application/zip", headers=headers)


@require_http_methods(["GET", "POST"])
def erasure(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil, problem = get_pupil(request, pupil_id), ""
    form = ErasureForm(request.POST)
    nicknames = form.cleaned_data["nicknames"] if form.is_valid() else []
    searched = ",".join(nicknames)
    if request.method == "POST" and form.is_valid() and "look" not in request.POST:
        try:
            if searched != request.POST.get("searched", ""):
                raise Cannot(_("Nothing is erased yet. First check what those names would change."))
            if "sure" not in request.POST:
                raise Cannot(_("Tick the box to go on."))
            erase(pupil, staff_of(request), nicknames)
        except Cannot as error:
            problem = str(error)
        else:
            messages.success(request, _("That child has been erased."))
            return redirect("directory")
    mentions = mentions_of(pupil, nicknames)
    context = {
        "pupil": pupil,
        "form": form,
        "searched": searched,
        "problem": problem,
        "objection": objection_to_erasing(pupil),
        "mentions": dict.fromkeys((each.text, each.without) for each in mentions),
    }
    return render(request, "privacy/erase.html", context)
