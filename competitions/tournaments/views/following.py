"""Reading a tournament: what is next, its rounds, its standings and its log."""

from typing import Any, cast

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from competitions.roster.access import staff_of
from competitions.roster.models import Pupil
from competitions.roster.names import some_of
from competitions.tournaments import labels
from competitions.tournaments.access import get_tournament
from competitions.tournaments.clashes import clashes
from competitions.tournaments.models import Change, Fixture, Round
from competitions.tournaments.names import names_of
from competitions.tournaments.record import drawn_fixtures, game_of
from competitions.tournaments.rounds import current_rounds
from competitions.tournaments.showing import Showing
from competitions.tournaments.steps import steps_of
from competitions.tournaments.tablets import plan_of
from competitions.tournaments.tie_break_sums import tie_break_sums_of
from competitions.tournaments.views.page import page
from competitions.tournaments.views.parts import one_class, page_of_charts
from competitions.web.parameters import page_of

CHANGES_A_PAGE = 100
LINES_A_PAGE = 200
TABLES_A_PAGE = 100
MOST_FOR_PLACES = 60


@require_GET
def overview(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    showing, upcoming = Showing(tournament), current_rounds(tournament)
    in_heats = [each.school_class for each in upcoming if each.school_class]
    one = one_class(request, in_heats)
    shown = [each for each in upcoming if one in (None, each.school_class)]
    context: dict[str, Any] = {
        "showing": showing,
        "steps": steps_of(showing, rounds=shown, reader=staff_of(request)),
        "choices": in_heats,
        "one": one,
        "of_class": f"&class={one.pk}" if one else "",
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
        classes=some_of([each.name for each in tournament.classes.all()]),
        plan=plan_of(tournament),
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
    charts: dict[str, Any] = page_of_charts(request, showing, LINES_A_PAGE)
    lines = (line for chart in charts["charts"] if chart.sums for line in chart.lines)
    asked = next((e for e in lines if str(e.standing.entrant) == request.GET.get("working")), None)
    return page(
        request,
        tournament,
        "standings",
        showing=showing,
        for_places=showing.cards(for_places),
        tie_breaks=labels.explained(tournament.tie_breaks),
        has_sums=any(each.sums for each in charts["charts"]),
        working=asked and tie_break_sums_of(showing, asked),
        **charts,
    )


@require_GET
def rounds(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    drawn = list(Round.titled().filter(tournament=tournament, status__in=Round.DRAWN))
    asked = [each for each in drawn if str(each.pk) == request.GET.get("round")]
    chosen = next(iter(asked or drawn[-1:]), None)
    shown = page_of(request, drawn_fixtures(tournament).filter(round=chosen), TABLES_A_PAGE)
    return page(
        request,
        tournament,
        "rounds",
        drawn=drawn,
        chosen=chosen,
        page=shown,
        cards=Showing(tournament).cards(cast("QuerySet[Fixture]", shown.object_list)),
        game=chosen and game_of(tournament, chosen.number)[0],
    )


@require_GET
def log(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    changes = tournament.changes.select_related("author", "fixture").order_by("-pk")
    shown = page_of(
        request, changes.prefetch_related(Prefetch("round", Round.titled())), CHANGES_A_PAGE
    )
    names = names_of(tournament)
    swaps = [each for each in shown if each.action == Change.Action.SUBSTITUTED]
    pupils = Pupil.objects.in_bulk([pk for each in swaps for pk in (*each.before, *each.after)])

    def told(change: Change, details: list[Any]) -> str:
        if change.action == Change.Action.SUBSTITUTED:
            return ", ".join(pupils[pk].name for pk in details if pk in pupils)
        place_of = dict(details)
        return ", ".join(
            f"{place_of[each]}. {names[each].label}"
            for each in sorted(place_of, key=place_of.__getitem__)
        )

    lines = [
        (each, names.get(each.entrant_id or 0), told(each, each.before), told(each, each.after))
        for each in shown
    ]
    return page(request, tournament, "log", lines=lines, shown=shown)
