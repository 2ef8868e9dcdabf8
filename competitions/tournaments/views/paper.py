"""Pages to print. The browser makes the paper or the PDF."""

from dataclasses import dataclass
from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from competitions.tournaments.access import get_tournament
from competitions.tournaments.credits import players_of
from competitions.tournaments.models import Fixture, Round
from competitions.tournaments.names import Named
from competitions.tournaments.record import drawn_fixtures, game_of
from competitions.tournaments.showing import Showing
from competitions.tournaments.views.page import page
from competitions.tournaments.views.parts import page_of_charts
from competitions.web.parameters import page_of

PODIUM = 3
MOST = 500
"""Tables, lines or certificates that are printed in one go."""


@dataclass(frozen=True)
class Certificate:
    name: str
    """Empty for a visitor, or a child who is never displayed, whose teacher writes it in."""
    emoji: str
    alias: str
    side: Named
    place: int | None
    """Only the first three places, and never the last. None if the tournament was called off."""


@require_GET
def paper(request: HttpRequest, tournament_id: int, sheet: str) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    showing, fixtures = Showing(tournament), drawn_fixtures(tournament)
    context: dict[str, object] = {"showing": showing}
    if sheet == "fixtures":
        context |= _fixtures(request, showing)
    elif sheet == "score-sheets":
        cards = showing.cards(fixtures.filter(status__in=Fixture.UNFINISHED))
        shown = page_of(request, cards, MOST)
        sheets = [(each, game_of(tournament, each.fixture.round.number)[0]) for each in shown]
        context |= {"page": shown, "sheets": sheets}
    elif sheet == "certificates":
        over = showing.finished or tournament.status == tournament.Status.CANCELLED
        shown = page_of(request, certificates_of(showing) if over else [], MOST)
        context |= {"page": shown, "certificates": shown, "last_round": tournament.rounds.last()}
    elif sheet == "standings":
        context |= page_of_charts(request, showing, MOST)
    else:
        raise Http404
    return page(request, tournament, f"paper/{sheet.replace('-', '_')}", **context)


def _fixtures(request: HttpRequest, showing: Showing) -> dict[str, object]:
    """The tables that have been drawn, and then those that are sure to be."""
    fixtures = drawn_fixtures(showing.tournament)
    ahead = [
        (number, (table, *each))
        for number, tables in showing.rounds_ahead()
        for table, each in enumerate(tables, 1)
    ]
    shown = page_of(request, [*fixtures.values_list("pk", flat=True), *ahead], MOST)
    cards = showing.cards(fixtures.filter(pk__in=[each for each in shown if isinstance(each, int)]))
    later = groupby((each for each in shown if isinstance(each, tuple)), lambda each: each[0])
    planned = {each.number: each for each in Round.titled().filter(tournament=showing.tournament)}
    return {
        "page": shown,
        "drawn": [(each, [*theirs]) for each, theirs in groupby(cards, lambda c: c.fixture.round)],
        "ahead": [(planned.get(n), n, [table for _n, table in theirs]) for n, theirs in later],
    }


def certificates_of(showing: Showing) -> list[Certificate]:
    """One for each class or house that played, and otherwise one for each child who did."""
    tournament, contenders = showing.tournament, showing.event.first_games
    standings = [each for each in showing.standings if each.entrant in showing.played]
    last = max((each.place for each in standings if each.entrant in contenders), default=0)
    worst = min(PODIUM, max(1, last - 1)) if showing.finished else 0
    places = {s.entrant: s.place for s in standings if s.entrant in contenders and s.place <= worst}
    sides = {each.entrant: showing.names[each.entrant] for each in standings}
    if tournament.has_crowds:
        return [Certificate(s.name, s.emoji, "", s, places.get(pk)) for pk, s in sides.items()]
    certificates: dict[int, Certificate] = {}
    # A child gets the best place that they played for. Friendlies alone earn no place.
    for friendlies in (False, True):
        players = players_of(tournament, friendlies)
        for pk, side in sides.items():
            for pupil in players[pk]:
                visiting = pupil.school_id != tournament.school_id
                name = "" if pupil.never_display or visiting else pupil.name
                place = None if friendlies else places.get(pk)
                certificate = Certificate(name, pupil.emoji, pupil.alias, side, place)
                certificates.setdefault(pupil.pk, certificate)
    return list(certificates.values())
