"""The organiser's page of visiting schools and their links."""

from collections import Counter

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.pages.visitors.forms import SchoolForm
from competitions.roster.access import staff_of
from competitions.staff.views.handover import hand_over
from competitions.tournaments.access import get_tournament, organises
from competitions.tournaments.locking import writing
from competitions.tournaments.models import Tournament, Visit
from competitions.tournaments.views.page import page
from competitions.tournaments.visitors import links
from competitions.tournaments.visitors.clearing import remove_school
from competitions.tournaments.visitors.sides import is_drawn
from competitions.web.errors import Cannot


@require_http_methods(["GET", "POST"])
def visitors(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    form = SchoolForm()
    if request.method == "POST":
        if not organises(staff_of(request), tournament):
            raise Http404
        if "visit" in request.POST:
            return _change(request, tournament)
        form = SchoolForm(request.POST)
        if form.is_valid():
            try:
                with writing(tournament):
                    name = form.cleaned_data["name"]
                    visit = links.invite_school(tournament, name, staff_of(request))
                    return _hand_over(request, visit)
            except Cannot as refusal:
                form.add_error("name", str(refusal))
    entered = Counter(
        tournament.entrants.filter(withdrawn=False).values_list("school_class", flat=True)
    )
    return page(
        request,
        tournament,
        "visitors",
        form=form,
        objection=links.objection_to_visitors(tournament),
        drawn=is_drawn(tournament),
        visits=[
            (each, entered[each.school_class_id], links.link_works(each))
            for each in links.visits().filter(tournament=tournament)
        ],
    )


def _change(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    staff, asked = staff_of(request), request.POST["visit"]
    try:
        with writing(tournament):
            theirs = links.visits().filter(tournament=tournament)
            visit = next((each for each in theirs if str(each.pk) == asked), None)
            if visit is None:
                raise Cannot(_("That school has been removed."))
            if "stop" in request.POST:
                links.stop_link(visit, staff)
                messages.success(request, _("The link no longer works. Their entries stay."))
            elif "remove" in request.POST:
                remove_school(visit, staff)
                messages.success(request, _("That school has been removed."))
            else:
                return _hand_over(request, visit)
    except Cannot as refusal:
        messages.warning(request, str(refusal))
    return redirect("visitors", tournament.pk)


def _hand_over(request: HttpRequest, visit: Visit) -> HttpResponse:
    path = links.new_link(visit, staff_of(request))
    advice = _("Give it to their teacher, who needs no account. It works until %(date)s at most.")
    return hand_over(
        request,
        path,
        title=_("A guest link for %(name)s") % {"name": visit.name},
        advice=advice % {"date": date_format(localtime(visit.expires_at), "DATE_FORMAT")},
        back=request.path,
    )
