"""Downloading a contest's files, and loading another school's."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.contests.access import organises
from competitions.contests.between import file_format
from competitions.contests.between.joining import join, preview
from competitions.contests.between.loading import load_totals
from competitions.contests.between.membership import windows_of
from competitions.contests.between.sending import setup_file, totals_file
from competitions.contests.models import Contest
from competitions.contests.running import advance
from competitions.pages.contests.between.access import get_between_schools, handles_files
from competitions.pages.contests.between.terms import terms_of
from competitions.roster.access import staff_of
from competitions.roster.models import Act, Staff, audit
from competitions.roster.names import plain_words
from competitions.web.errors import Cannot


@require_GET
def setup(request: HttpRequest, contest_id: int) -> HttpResponse:
    contest = get_between_schools(request, contest_id)
    if not (organises(staff_of(request), contest) and contest.sides.filter(school=None).exists()):
        raise Http404
    return _download(setup_file(contest), contest.name, _("set-up"))


@require_GET
def totals(request: HttpRequest, contest_id: int) -> HttpResponse:
    contest = get_between_schools(request, contest_id)
    if not handles_files(staff_of(request), contest):
        raise Http404
    advance(contest)
    school = contest.school
    name = (contest.name, contest.first_day, school.name, _("totals"), school.today())
    return _download(totals_file(contest), *name)


def _download(data: bytes, *words: object) -> HttpResponse:
    name = "-".join(slugify(str(each), allow_unicode=True)[:40] for each in words)
    disposition = content_disposition_header(True, f"{name}.json") or ""
    return HttpResponse(data, "application/json", headers={"Content-Disposition": disposition})


@require_http_methods(["GET", "POST"])
def load(request: HttpRequest) -> HttpResponse:
    """Takes either kind of file, for any contest: the file says which."""
    staff, problem = staff_of(request), ""
    if request.method == "POST":
        upload = request.FILES.get("file")
        # The preview sends the set-up file again, as a field.
        data = upload.read() if upload else request.POST.get("set-up", "").encode()
        try:
            if not upload and not data:
                raise Cannot(_("Choose a file."))
            file = file_format.read(data)
            if isinstance(file, file_format.Setup):
                return _set_up(request, staff, file)
            return _load_totals(request, staff, file)
        except Cannot as error:
            problem = str(error)
    return render(request, "contests/between/load.html", {"problem": problem})


def _set_up(request: HttpRequest, staff: Staff, file: file_format.Setup) -> HttpResponse:
    if not staff.is_administrator:
        raise Cannot(_("Only your school’s administrator can join another school’s contest."))
    contest = preview(file, staff.school)
    chosen = request.POST.get("as")
    if chosen in {str(each.id) for each in file.invited}:
        contest = join(file, UUID(chosen), staff)
        messages.success(request, _("Your school has joined the contest."))
        return redirect("contest-schools", contest.pk)
    ours = plain_words(staff.school.name)
    alike = [each for each in file.invited if plain_words(each.name) == ours]
    context = {
        "text": file_format.write(file).decode(),
        "host": file.host.name,
        "others": [each.name for each in (*file.guests, *file.invited)],
        "invited": file.invited,
        "likely": file.invited if len(file.invited) == 1 else alike,
        "by_files": True,
    }
    context |= terms_of(contest, staff.school)
    return render(request, "contests/between/invitation.html", context)


def _load_totals(request: HttpRequest, staff: Staff, file: file_format.Totals) -> HttpResponse:
    windows = windows_of(file.contest, staff.school_id)
    if latest := windows.first():
        if not handles_files(staff, latest):
            raise Cannot(_("Only the contest’s organiser or a coordinator can load its totals."))
        # The file may be for a window that is due, and that the worker has not made yet.
        advance(latest)
    loaded = load_totals(file, staff.school)
    if loaded.changed:
        audit(staff, Act.CONTEST_LOADED)
    for each in loaded.news:
        messages.success(request, each)
    if not Contest.objects.filter(pk=loaded.contest.pk, school=staff.school_id).exists():
        return redirect("contests")
    return redirect("contest-schools", loaded.contest.pk)
