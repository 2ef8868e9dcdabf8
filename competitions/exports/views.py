"""Asking for an export, watching it being made, and downloading it."""

from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods

from competitions.exports.datasets import DATASETS
from competitions.exports.forms import ExportForm
from competitions.exports.kinds import EXPORT_KINDS, ExportKind
from competitions.exports.making import ask_for, exports_of, log, may_still_have
from competitions.exports.scope import ExportScope
from competitions.jobs.downloads import send_file
from competitions.jobs.models import Job
from competitions.jobs.running import KEPT_FOR
from competitions.reports.figures import logged_download
from competitions.reports.views.progress import filters_for
from competitions.roster.access import staff_of
from competitions.roster.models import Act, Staff
from competitions.sheets.csv_file import write_csv
from competitions.sheets.names import file_name

LISTED = 10


@dataclass(frozen=True)
class Export:
    job: Job
    scope: ExportScope
    format: ExportKind

    @classmethod
    def of(cls, job: Job, staff: Staff) -> "Export | None":
        """None once it has expired, or its author has lost any class that is in it."""
        made = cls(
            job, ExportScope.from_stored(staff.school, job.asked), EXPORT_KINDS[job.asked["format"]]
        )
        return made if made.expires_at > timezone.now() and may_still_have(staff, job) else None

    @property
    def expires_at(self) -> datetime:
        return self.job.seen_at + KEPT_FOR


def _get_export(request: HttpRequest, uid: UUID) -> Export:
    staff = staff_of(request)
    if (found := Export.of(get_object_or_404(exports_of(staff), uid=uid), staff)) is None:
        raise Http404
    return found


@require_http_methods(["GET", "POST"])
def exports(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request)
    form = ExportForm(staff, request.POST or None, request.GET.dict())
    if form.is_valid():
        return redirect("export", ask_for(staff, form.cleaned_data["format"], form.scope).uid)
    recent = filter(None, (Export.of(job, staff) for job in exports_of(staff)[:LISTED]))
    return render(request, "exports/exports.html", {"form": form, "recent": list(recent)})


@require_GET
def export(request: HttpRequest, uid: UUID) -> HttpResponse:
    template = "exports/state.html" if "turn" in request.GET else "exports/export.html"
    return render(request, template, {"export": _get_export(request, uid)})


@require_GET
def download(request: HttpRequest, uid: UUID) -> HttpResponseBase:
    made = _get_export(request, uid)
    if made.job.status != Job.Status.DONE:
        raise Http404
    response = send_file(made.job.path, file_name(made.scope.title, made.format.ending))
    log(staff_of(request), Act.DOWNLOADED, made.job.asked["format"], made.scope)
    return response


@require_GET
def as_filtered(request: HttpRequest, class_id: int, table: str) -> HttpResponse:
    """A table of just what one of a class's reports is showing."""
    period = filters_for(request, class_id).chosen
    if table not in DATASETS:
        raise Http404
    out = BytesIO()
    write_csv(out, DATASETS[table].header, DATASETS[table].rows(period))
    return logged_download(request, out, period.school_class, f"{table}.csv")
