"""A visiting teacher's pages. They show her own sides, and otherwise only the public board."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from competitions.matches.game_names import printed_name
from competitions.pages.visitors.forms import SideForm
from competitions.reports.public import tournament_panels
from competitions.tournaments.locking import writing
from competitions.tournaments.models import Visit
from competitions.tournaments.rounds import current_rounds
from competitions.tournaments.running import advance
from competitions.tournaments.showing import Showing
from competitions.tournaments.views.paper import certificates_of
from competitions.tournaments.visitors import sides
from competitions.tournaments.visitors.links import visit_for
from competitions.tournaments.visitors.sides import VisitingSide
from competitions.web.errors import Cannot

LEADERS = 10


def by_link(view: Callable[[HttpRequest, Visit], HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the link's visit, in the host's language and time zone."""

    @login_not_required
    @never_cache
    @wraps(view)
    def opened(request: HttpRequest, token: str) -> HttpResponse:
        visit = visit_for(token)
        if visit is None:
            return render(request, "visitors/no_link.html", status=404)
        with visit.tournament.school.locale():
            return view(request, visit)

    return opened


@require_http_methods(["GET", "POST"])
@by_link
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    tournament, ours = visit.tournament, sides.sides_of(visit)
    if "part" in request.GET:
        return _page(request, visit, "standings", **_standings(visit, ours))
    asked = request.POST.get("side") or request.GET.get("side")
    side = next((each for each in ours if str(each.entrant.pk) == asked), None)
    may_change = tournament.is_open and not sides.is_drawn(tournament)
    if request.method == "GET":
        form = SideForm(visit, ours, side if may_change else None, None)
    elif asked and side is None:
        messages.success(request, _("That side has been withdrawn."))
        return redirect(request.path)
    else:
        form = SideForm(visit, ours, side, request.POST)
        if _carry_out(request, visit, form):
            return redirect(request.path)
    upcoming = current_rounds(tournament)
    return _page(
        request,
        visit,
        "home",
        games=[printed_name(each["game"]) for each in tournament.games],
        next_round=next(
            (each for each in upcoming if each.school_class_id in (None, visit.school_class_id)),
            None,
        ),
        sides=ours,
        form=form,
        may_change=may_change,
        objection=sides.objection_to_entering(visit, ours),
        **_standings(visit, ours),
    )


def _carry_out(request: HttpRequest, visit: Visit, form: SideForm) -> bool:
    """False if the form must be shown again, to say what is wrong."""
    side, withdrawing = form.side, "withdraw" in request.POST
    if not (side and withdrawing) and not form.is_valid():
        return False
    try:
        with writing(visit.tournament):
            if not Visit.objects.filter(pk=visit.pk, token_hash=visit.token_hash).exists():
                # The link was stopped a moment ago. The redirect will say so.
                return True
            if side and withdrawing:
                sides.withdraw_side(visit, side.entrant.pk)
                done = _("That side has been withdrawn.")
            elif side:
                sides.change_side(visit, side.entrant.pk, **form.cleaned_data)
                done = _("Saved.")
            else:
                sides.enter_side(visit, **form.cleaned_data)
                late = sides.is_drawn(visit.tournament)
                done = _("Entered. They play from the next draw.") if late else _("Entered.")
    except Cannot as refusal:
        messages.warning(request, str(refusal))
        return side is not None and (withdrawing or sides.is_drawn(visit.tournament))
    messages.success(request, done)
    advance(visit.tournament)
    return True


def _standings(visit: Visit, ours: list[VisitingSide]) -> dict[str, Any]:
    tournament = visit.tournament
    if not (tournament.show_standings and sides.is_drawn(tournament)):
        return {}
    showing, by_id = Showing(tournament), {each.entrant.pk: each for each in ours}
    # Until a bracket is finished, a place in it says only who is still in.
    placed = showing.played if showing.finished or not showing.has_stages else set()
    return {
        "panels": tournament_panels(tournament, LEADERS),
        "field": len(showing.standings),
        "places": [
            (by_id[each.entrant], each.place)
            for each in showing.standings
            if each.entrant in by_id and each.entrant in placed
        ],
    }


@require_GET
@by_link
def who_is_who(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _page(request, visit, "who_is_who", sides=sides.sides_of(visit))


@require_GET
@by_link
def certificates(request: HttpRequest, visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    every = [] if tournament.is_open else certificates_of(Showing(tournament))
    return _page(
        request,
        visit,
        "certificates",
        certificates=[e for e in every if e.side.entrant.school_class_id == visit.school_class_id],
        last_round=tournament.rounds.last(),
    )


def _page(request: HttpRequest, visit: Visit, name: str, **context: Any) -> HttpResponse:
    assert request.resolver_match is not None
    token = request.resolver_match.kwargs["token"]
    context |= {"visit": visit, "tournament": visit.tournament, "token": token}
    return render(request, f"visitors/{name}.html", context)
