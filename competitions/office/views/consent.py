"""Answering other teachers' requests for a child's record."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from competitions.office.consent import allow, requests_for
from competitions.roster.access import staff_of
from competitions.roster.models import Act, Staff, audit
from competitions.web.errors import Cannot
from competitions.web.parameters import row_id

LISTED = 100


@require_http_methods(["GET", "POST"])
def record_requests(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request)
    if request.method == "GET":
        return render(request, "office/requests.html", {"asked": requests_for(staff)[:LISTED]})
    _answer(request, staff, [row_id(each) for each in request.POST.getlist("request")[:LISTED]])
    return redirect("record-requests" if requests_for(staff).exists() else "home")


def _answer(request: HttpRequest, staff: Staff, ticked: list[int]) -> None:
    allowing, done = "allow" in request.POST, 0
    if not ticked:
        messages.info(request, _("Tick at least one pupil."))
    for pk in ticked:
        if not (asked := requests_for(staff).filter(pk=pk).first()):
            continue
        try:
            if allowing:
                allow(asked, staff)
            else:
                asked.refused = True
                asked.save(update_fields=["refused"])
        except Cannot as error:
            messages.warning(request, f"{asked.record.name}: {error}")
        else:
            act = Act.RECORD_SHARED if allowing else Act.RECORD_WITHHELD
            audit(staff, act, pupil=asked.record, school_class=asked.school_class)
            done += 1
    if done and allowing:
        text = ngettext("%(count)s record is shared.", "%(count)s records are shared.", done)
        messages.success(request, text % {"count": done})
    elif done:
        messages.success(request, _("Nothing has been shared."))
    elif ticked and not requests_for(staff).filter(pk__in=ticked).exists():
        messages.info(request, _("That has been answered already."))
