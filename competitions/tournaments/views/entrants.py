"""Check-in, late entries, withdrawals and substitutes."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.roster.access import staff_of
from competitions.tournaments import changes
from competitions.tournaments.access import get_tournament
from competitions.tournaments.check_in import register_of
from competitions.tournaments.entrants import enrolments_in, latecomers
from competitions.tournaments.models import Round, Tournament
from competitions.tournaments.names import names_of
from competitions.tournaments.record import tell_lobbies
from competitions.tournaments.result_form import ReasonForm
from competitions.tournaments.rounds import current_rounds
from competitions.tournaments.views.page import back, changing, confirmed, page
from competitions.tournaments.views.parts import one_class
from competitions.web.errors import Cannot


@require_http_methods(["GET", "POST"])
def entrants(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    if request.method == "POST":
        with changing(request, tournament):
            if "late" in request.POST:
                _enter_late(request, tournament)
            else:
                _mark(request, tournament)
        return back(request, tournament, "tournament-entrants")
    classes = [] if tournament.has_crowds else list(tournament.classes.all())
    one = one_class(request, classes)
    status, marked = {}, set()
    upcoming = [e for e in _upcoming(tournament) if not one or e.school_class in (None, one)]
    for each in upcoming:
        register = register_of(each)
        marked |= set(each.absent.values_list("pk", flat=True))
        for pk in register.line_ups:
            expected = "expected" if pk in register.expected else "absent"
            status[pk] = "here" if pk in register.here else expected
    names = sorted(
        (e for e in names_of(tournament).items() if one in (None, e[1].entrant.school_class)),
        key=lambda e: (e[1].class_name, e[1].name.casefold()),
    )
    return page(
        request,
        tournament,
        "entrants",
        lines=[(who, status.get(pk, ""), pk in marked) for pk, who in names],
        upcoming=upcoming,
        choices=classes,
        one=one,
        latecomers=latecomers(tournament, one) if tournament.is_open else (),
    )


def _upcoming(tournament: Tournament) -> list[Round]:
    return [each for each in current_rounds(tournament) if each.status == Round.Status.PLANNED]


def _mark(request: HttpRequest, tournament: Tournament) -> None:
    absent = "absent" in request.POST
    asked = request.POST.get("absent" if absent else "expected")
    entrant = next((each for each in tournament.entrants.all() if str(each.pk) == asked), None)
    rounds = [
        each
        for each in _upcoming(tournament)
        if entrant and each.school_class_id in (None, entrant.school_class_id)
    ]
    if not (entrant and rounds):
        raise Cannot(_("That round has been drawn. Open their table to record a forfeit."))
    (rounds[0].absent.add if absent else rounds[0].absent.remove)(entrant)
    tell_lobbies(tournament)


def _enter_late(request: HttpRequest, tournament: Tournament) -> None:
    asked = request.GET.get("class")
    one = next((each for each in tournament.classes.all() if str(each.pk) == asked), None)
    found = [each for each in latecomers(tournament, one) if each.key == request.POST["late"]]
    if not (found and tournament.is_open):
        raise Cannot(_("They are in already, or can no longer enter."))
    changes.enter_late(tournament, found[0], staff_of(request))
    messages.success(request, _("%(name)s plays from the next draw.") % {"name": found[0].label})


@require_http_methods(["GET", "POST"])
def entrant(request: HttpRequest, tournament_id: int, entrant_id: int) -> HttpResponse:
    tournament, staff = get_tournament(request, tournament_id), staff_of(request)
    ours = get_object_or_404(tournament.entrants, pk=entrant_id)
    who, why = names_of(tournament)[ours.pk], ReasonForm(request.POST or None)
    lined_up = tournament.kind in (Tournament.Kind.PAIRS, Tournament.Kind.TEAMS)
    members = [each.pupil for each in ours.members.filter(playing=True)] if lined_up else []
    # Nobody plays for another school's side.
    classes = tournament.classes.filter(school__classes=ours.school_class_id)
    enrolled = enrolments_in(classes).values() if lined_up else ()
    others = [each for each in enrolled if each.pupil not in members]
    action, done = request.POST.get("do"), back(request, tournament, "tournament-entrants")
    if action in ("withdraw", "reinstate") and why.is_valid():
        change = changes.withdraw if action == "withdraw" else changes.reinstate
        text = _("Withdraw %(name)s?") if action == "withdraw" else _("Bring %(name)s back?")
        make = partial(change, ours, staff, why.cleaned_data["reason"])
        return confirmed(request, tournament, make, text % {"name": who.label}) or done
    if action == "substitute":
        with changing(request, tournament):
            leaving = [each for each in members if str(each.pk) == request.POST.get("leaving")]
            coming = [e.pupil for e in others if str(e.pupil_id) == request.POST.get("coming")]
            if not coming:
                raise Cannot(_("Choose the child who comes in."))
            changes.substitute(ours, next(iter(leaving), None), coming[0], staff)
            messages.success(request, _("%(name)s plays from now on.") % {"name": coming[0].name})
        return done
    others.sort(key=lambda each: (each.school_class.name, each.pupil.name.casefold()))
    return page(request, tournament, "entrant", who=who, why=why, members=members, others=others)
