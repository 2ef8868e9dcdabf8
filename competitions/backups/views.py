"""The administrator's page of backups."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.backups.stored import Kept, folder, stored_backups
from competitions.jobs.downloads import send_file
from competitions.jobs.models import Job
from competitions.jobs.running import queue
from competitions.roster.access import administrator_of
from competitions.roster.models import Act, School, Staff, audit


def _alone(staff: Staff) -> bool:
    """Whether theirs is the server's only real school. A backup holds every school's data."""
    return not School.objects.filter(is_demo=False).exclude(pk=staff.school_id).exists()


def _zips() -> list[Kept]:
    return [each for each in stored_backups() if each.path.suffix == ".zip"]


def listed() -> list[tuple[Kept, str, int]]:
    """Each stored backup, with why it was made and its size in bytes."""
    reasons = {
        "nightly": _("Nightly"),
        "by-hand": _("Asked for"),
        "before-upgrade": _("Before an upgrade"),
        "before-restore": _("Before a restore"),
    }
    return [(each, reasons[each.reason], each.path.stat().st_size) for each in _zips()]


@require_http_methods(["GET", "POST"])
def backups(request: HttpRequest) -> HttpResponse:
    staff = administrator_of(request)
    latest = Job.objects.filter(kind=Job.Kind.BACKUP).order_by("-pk").first()
    if request.method == "POST":
        if not _alone(staff):
            raise Http404
        if not (latest and latest.unfinished):
            queue(Job.objects.create(kind=Job.Kind.BACKUP, author=staff))
        messages.success(request, _("Lessons can go on while the backup is made."))
        return redirect("backups")
    context = {
        "alone": _alone(staff),
        "job": latest,
        "folder": folder(),
        "kept": listed(),
    }
    template = "backups/list.html" if "turn" in request.GET else "backups/backups.html"
    return render(request, template, context)


@require_GET
def download(request: HttpRequest, name: str) -> HttpResponseBase:
    staff = administrator_of(request)
    found = next((each for each in _zips() if each.path.stem == name), None)
    if found is None or not _alone(staff):
        raise Http404
    audit(staff, Act.DOWNLOADED, found.path.name)
    return send_file(found.path, f"oyclass-{found.path.name}")
