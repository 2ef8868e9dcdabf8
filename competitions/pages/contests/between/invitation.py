"""The page that an invited school's administrator reaches by the host's link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.contests.between.membership import answer, invitation_for
from competitions.contests.between.other_schools import is_by_files
from competitions.pages.contests.between.terms import terms_of
from competitions.roster.access import staff_of
from competitions.web.errors import Cannot


@require_http_methods(["GET", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    staff, invited = staff_of(request), invitation_for(token)
    if not staff.is_administrator:
        return _refusal(request, _("Only your school’s administrator can open this invitation."))
    if invited is None:
        text = _("This invitation has been answered or withdrawn, or its contest has ended.")
        return _refusal(request, text)
    contest = invited.contest
    if contest.sides.filter(school=staff.school_id).exists():
        text = _("Your school is in this contest already. The link is for another school.")
        return _refusal(request, text)
    if request.POST.get("answer") in ("accept", "decline"):
        accepts = request.POST["answer"] == "accept"
        try:
            answer(invited, staff, accepts)
        except Cannot as error:
            return _refusal(request, str(error))
        if accepts:
            messages.success(request, _("Your school has joined the contest."))
            return redirect("contest", contest.pk)
        messages.success(request, _("You have declined. Nothing has been shared."))
        return redirect("contests")
    context = {
        "host": contest.school.name,
        "others": contest.sides.exclude(school=contest.school_id).values_list("name", flat=True),
        "by_files": is_by_files(contest),
    }
    context |= terms_of(contest, staff.school)
    return render(request, "contests/between/invitation.html", context)


def _refusal(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "contests/between/refused.html", {"reason": reason}, status=404)
