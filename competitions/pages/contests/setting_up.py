"""Starting a contest from a ready kind."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.contests.creating import READY, create, draft
from competitions.contests.models import Contest
from competitions.pages.contests.forms import ContestForm
from competitions.pages.contests.readiness import Readiness
from competitions.roster.access import staff_of
from competitions.web.errors import Cannot

Between = Contest.Between


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    staff, kind = staff_of(request), request.GET.get("kind", "")
    kind = kind if kind in READY else Contest.Kind.CLASS_AGAINST_CLASS
    contest, readiness = draft(kind, staff.school, staff), Readiness(staff)
    alone = contest.between == Between.CLASSES and not readiness.allows(Between.CLASSES)
    if alone and kind != Contest.Kind.CLASS_AGAINST_CLASS:
        contest.between = Between.TEAMS
    form = ContestForm(staff, contest, request.POST or None)
    if form.is_valid():
        contest = form.contest()
        to_invite = contest.between == Between.SCHOOLS
        if to_invite and contest.name == str(Contest.Kind.CLASS_AGAINST_CLASS.label):
            contest.name = _("School against school")
        try:
            create(contest, form.classes())
        except Cannot as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("contest-schools" if to_invite else "contest", contest.pk)
    context = {
        "form": form,
        "kind": Contest.Kind(kind).label,
        "about": READY[kind].about,
        "has_pupils": readiness.has_pupils,
        "sides": [(each, readiness.about(each.data["value"])) for each in form["between"]],
        "advice": list(readiness.advice(form["between"].value() or contest.between)),
    }
    return render(request, "contests/new.html", context)
