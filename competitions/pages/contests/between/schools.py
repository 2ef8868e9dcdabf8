"""A contest's schools: who is in it, inviting more, swapping files, and leaving."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.contests.access import organises
from competitions.contests.between import membership
from competitions.contests.between.loading import give_up_waiting
from competitions.contests.between.models import FEWEST_PLAYERS, ContestSchool
from competitions.contests.between.other_schools import is_agreed, is_copy
from competitions.contests.board import board_of
from competitions.contests.models import Contest
from competitions.contests.running import advance
from competitions.lessons.address import tablet_origin
from competitions.pages.contests.between.access import get_between_schools, handles_files
from competitions.pages.contests.between.forms import InviteForm
from competitions.roster.access import staff_of
from competitions.roster.models import Act, Staff, audit
from competitions.saving.edits import fact, is_stale
from competitions.saving.receipts import ShownOnce
from competitions.web.errors import Cannot
from competitions.web.parameters import row_id

State = ContestSchool.State


@require_http_methods(["GET", "POST"])
def schools(request: HttpRequest, contest_id: int) -> HttpResponse:
    staff, contest = staff_of(request), get_between_schools(request, contest_id)
    hosts, files = organises(staff, contest), handles_files(staff, contest)
    board, asked = board_of(contest), request.POST
    shown = {"awaited": fact(_("the schools that are awaited"), *(s.pk for s in board.awaited))}
    form = InviteForm(contest, asked if "invite" in asked else None)
    if request.method == "POST":
        try:
            if "leave" in asked and staff.is_administrator:
                return _leave(request, staff, contest)
            if "remove" in asked and hosts:
                _remove(request, staff, contest, row_id(asked["remove"]))
            elif "give-up" in asked and files:
                if not is_stale(request, shown):
                    give_up_waiting(contest)
            elif "invite" not in asked or not hosts:
                raise Http404
            elif form.is_valid():
                return _invite(request, staff, contest, form)
        except Cannot as error:
            messages.warning(request, str(error))
        if not form.is_bound:
            return redirect("contest-schools", contest.pk)
    members = list(contest.schools.select_related("side"))
    if not hosts:
        # The host typed these names, and those schools have agreed to nothing.
        members = [each for each in members if each.state in (State.JOINED, State.LEFT)]
    is_in = any(line.side.school_id == staff.school_id for line in board.lines)
    context = {
        "contest": contest,
        "board": board,
        "members": members,
        "hosts": hosts,
        "files": files,
        "is_copy": is_copy(contest),
        "is_in": is_in,
        "is_final": any(e.side.final for e in board.lines if e.side.school_id == staff.school_id),
        "ended": membership.has_ended(contest),
        "unheard": any(each.is_remote and not each.counted_at for each in members),
        "may_leave": staff.is_administrator and is_in and (is_agreed(contest) or files),
        "form": form,
        "shown": shown,
        "fewest": FEWEST_PLAYERS,
    }
    return render(request, "contests/between/schools.html", context)


def _invite(request: HttpRequest, staff: Staff, contest: Contest, form: InviteForm) -> HttpResponse:
    names = form.cleaned_data["names"]
    if form.cleaned_data["where"] == "files":
        membership.invite_by_file(contest, names, staff)
        messages.success(request, _("Now download the set-up file, and send it to them."))
        return redirect("contest-schools", contest.pk)
    with transaction.atomic():
        tokens = [membership.invite_by_link(contest, name, staff) for name in names]
    links = [tablet_origin(request) + reverse("contest-invitation", args=[t]) for t in tokens]
    context = {"contest": contest, "links": list(zip(names, links, strict=True))}
    return ShownOnce(render_to_string("contests/between/links.html", context, request))


def _remove(request: HttpRequest, staff: Staff, contest: Contest, member_id: int) -> None:
    member = contest.schools.filter(pk=member_id).first()
    if member and member.is_remote:
        with transaction.atomic():
            membership.take_out(contest, member.uid)
            audit(staff, Act.CONTEST_UNINVITED)
        advance(contest)
    elif member and member.state == State.INVITED:
        membership.withdraw(member, staff)
    else:
        raise Cannot(_("That invitation has been answered or withdrawn."))
    messages.success(request, _("%(school)s is off the list.") % {"school": member.name})


def _leave(request: HttpRequest, staff: Staff, contest: Contest) -> HttpResponse:
    if not contest.schools.filter(school=staff.school_id).exists():
        raise Cannot(_("No other school is in this contest."))
    kept = membership.leave(contest, staff.school, staff)
    messages.success(request, _("Your school has left the contest."))
    return redirect("contest-schools", kept.pk) if kept else redirect("contests")
