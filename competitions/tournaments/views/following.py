"""Reading a tournament: what is next, its rounds, its standings and its log."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from competitions.roster.models import Pupil
from competitions.tournaments import labels
from competitions.tournaments.access import get_tournament
from competitions.tournaments.clashes import clashes
from competitions.tournaments.models import Change, Round
from competitions.tournaments.names import names_of
from competitions.tournaments.record import drawn_fixtures, game_of
from competitions.tournaments.showing import Showing
from competitions.tournaments.steps import steps_of
from competitions.tournaments.views.page import page

CHANGES_A_PAGE = 100
MOST_FOR_PLACES = 60


@require_GET
def overview(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    showing = Showing(tournament)
    context: dict[str, Any] = {
        "showing": showing,
        "steps": steps_of(showing),
        "tournament": tournament,
    }
    if "part" in request.GET:
        return render(request, "tournaments/parts/steps.html", context)
    warnings, last = clashes(tournament.school), tournament.rounds.last()
    ours = tournament.rounds.values_list("pk", flat=True)
    return page(
        request,
        name="overview",
        clashing=sum(pk in warnings for pk in ours),
        classes=", ".join(each.name for each in tournament.classes.all()),
        finish=last and last.due_to_end,
        **context,
    )


@require_GET
def standings(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    showing = Showing(tournament)
    for_places = drawn_fixtures(tournament).filter(part="places").exclude(label__0=1)
    if for_places.count() > MOST_FOR_PLACES:
        # The Rounds page has them all.
        for_places = for_places.none()
    return page(
        request,
        tournament,
        "standings",
        showing=showing,
        for_places=showing.cards(for_places),
        tie_breaks=labels.explained(tournament.tie_breaks),
    )


@require_GET
def rounds(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    drawn = list(tournament.rounds.filter(status__in=Round.DRAWN).select_related("school_class"))
    asked = [each for each in drawn if str(each.pk) == request.GET.get("round")]
    chosen = next(iter(asked or drawn[-1:]), None)
    cards = Showing(tournament).cards(drawn_fixtures(tournament).filter(round=chosen))
    game = chosen and game_of(tournament, chosen.number)[0]
    return page(request, tournament, "rounds", drawn=drawn, chosen=chosen, cards=cards, game=game)


@require_GET
def log(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    changes = tournament.changes.select_related("author", "round__school_class", "fixture")
    shown = Paginator(changes.order_by("-pk"), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    names = names_of(tournament)

    def told(change: Change, details: list[Any]) -> str:
        if change.action == Change.Action.SUBSTITUTED:
            return ", ".join(each.name for each in Pupil.objects.filter(pk__in=details))
        in_order = sorted(details, key=lambda each: each[1])
        return ", ".join(f"{place}. {names[entrant].name}" for entrant, place in in_order)

    lines = [
        (each, names.get(each.entrant_id or 0), told(each, each.before), told(each, each.after))
        for each in shown
    ]
    return page(request, tournament, "log", lines=lines, shown=shown)
