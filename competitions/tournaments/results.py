"""A table's result: from its games, typed in, corrected, voided, or put off."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from competitions.matches.models import Match, Result, Seat, Sitting
from competitions.matches.results import store_results
from competitions.matches.typed_results import typed_match
from competitions.roster.models import Staff
from competitions.tournaments.credits import revise, take_back
from competitions.tournaments.lobby_queue import side_of
from competitions.tournaments.locking import writing
from competitions.tournaments.models import Change, Fixture, Placing, Tournament
from competitions.tournaments.record import game_of, tell_lobbies
from competitions.tournaments.rounds import may_postpone, reconcile
from competitions.tournaments.typed_players import who_played
from competitions.web.errors import Cannot
from games.game import rank

Places = Mapping[int, tuple[int, int | None]]
"""By entrant, their place and their score. Whoever is left out did not play."""

MARKED_A_TURN = 40
STOPPED_A_TURN = 3
"""How many tables one transaction takes. Setting aside a table's games is slow."""


def collect(tournament: Tournament) -> None:
    """Records the places at every table whose games are over. With none, it writes nothing."""
    left, unplaced = list(_ended(tournament).values_list("pk", flat=True)), list[int]()
    while left or unplaced:
        if marking := bool(left):
            some, left = left[:MARKED_A_TURN], left[MARKED_A_TURN:]
        else:
            some, unplaced = unplaced[:STOPPED_A_TURN], unplaced[STOPPED_A_TURN:]
        with writing(tournament):
            ended = list(_ended(tournament).filter(pk__in=some))
            _mark_all(places := _places_from_games(ended))
            for each in (one for one in ended if one not in places):
                if marking:
                    unplaced.append(each.pk)
                else:
                    _stop(each)
            if not (left or unplaced):
                tell_lobbies(tournament)


def _ended(tournament: Tournament) -> QuerySet[Fixture]:
    playing = Fixture.objects.filter(round__tournament=tournament, status=Fixture.Status.PLAYING)
    seats = Seat.objects.filter(placings__fixture=OuterRef("pk"))
    return playing.exclude(Exists(seats.filter(match__status=Match.Status.PLAYING)))


def _places_from_games(fixtures: list[Fixture]) -> dict[Fixture, Places]:
    """The places for each fixture in which more than half of the matches have results."""
    seats = Seat.objects.filter(placings__fixture__in=fixtures)
    current = Result.objects.filter(seat__in=seats, current=True)
    results = {seat: rest for seat, *rest in current.values_list("seat", "points", "score")}
    games: dict[int, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    earned: dict[int, dict[int, list[list[float]]]] = defaultdict(lambda: defaultdict(list))
    rows = seats.values_list("placings__fixture", "placings__entrant", "match", "pk")
    for pk, entrant, match, seat in rows:
        games[pk][match] |= seat in results
        if seat in results:
            earned[pk][entrant].append(results[seat])
    found: dict[Fixture, Places] = {}
    for fixture in fixtures:
        theirs, finished = earned[fixture.pk], games[fixture.pk].values()
        # Where classes meet at many tables, a few that were cut off early do not decide it.
        if len(theirs) > 1 and 2 * sum(finished) > len(finished):
            # A class or a house has several seats, and is placed by their mean.
            means = [(round(100 * fmean(p for p, _score in each)),) for each in theirs.values()]
            scores = [round(fmean(score for _p, score in each)) for each in theirs.values()]
            placed = zip(theirs, rank(means), scores, strict=True)
            found[fixture] = {entrant: (place or 0, score) for entrant, place, score in placed}
    return found


def _stop(fixture: Fixture) -> None:
    """Resets a table that ended with no result. If the lesson's end cut it off, it is played next
    time. Otherwise it waits for a teacher."""
    cut_off = fixture.matches().filter(lesson__ended_at__isnull=False).exists()
    clear(fixture, Fixture.Status.WAITING if cut_off else Fixture.Status.STOPPED)


def type_in(fixture: Fixture, places: Places, author: Staff, reason: str = "") -> None:
    """Records typed places, as a correction if the table has a result. Fewer than two is a forfeit.

    Typed results count on the leaderboards, but have no answers for the learning reports.
    Correcting a class's or house's fixture leaves its children the points from their own matches.
    """
    _type_in(fixture, places, author, reason)
    reconcile(fixture.round.tournament)


def type_in_all(tournament: Tournament, tables: Mapping[Fixture, Places], author: Staff) -> None:
    """`type_in` for several tables, with a single `reconcile`, which reads the whole tournament."""
    for fixture, places in tables.items():
        _type_in(fixture, places, author, "")
    reconcile(tournament)


def _type_in(fixture: Fixture, places: Places, author: Staff, reason: str) -> None:
    settled, before = fixture.status not in Fixture.UNFINISHED, _places(fixture)
    # Places such as 1, 1, 2 become 1, 1, 3.
    ranks = rank([(-place,) for place, _score in places.values()])
    places = {
        e: (place or 0, score)
        for (e, (_typed, score)), place in zip(places.items(), ranks, strict=True)
    }
    seats = {p.entrant_id: list(p.seats.all()) for p in fixture.placings.all()}
    revisable = fixture.status == Fixture.Status.PLAYED
    if len(places) < 2:
        _annul(fixture, Fixture.Status.FORFEIT)
    elif not (revisable and all(seats[entrant] for entrant in places)):
        _record_typed(fixture, places, author, reason)
    elif all(len(each) < 2 for each in seats.values()):
        by_seat = {seats[e][0].pk: (place, score or 0) for e, (place, score) in places.items()}
        revise(fixture.matches().get(), by_seat, author, reason)
    _mark(fixture, places)
    action = Change.Action.CORRECTED if settled else Change.Action.TYPED
    _log(fixture, action, author, reason, before)


def void(fixture: Fixture, author: Staff, reason: str = "") -> None:
    before = _places(fixture)
    _annul(fixture, Fixture.Status.VOID)
    _log(fixture, Change.Action.VOIDED, author, reason, before)
    reconcile(fixture.round.tournament)


def replay(fixture: Fixture, author: Staff, reason: str = "", later: bool = False) -> None:
    """Resets the table, to be played when its children are in a lobby, or if `later`, in the
    next."""
    placings = fixture.placings.filter(entrant__withdrawn=False)
    if placings.count() < 2:
        raise Cannot(_("This table does not have two entrants who are still in the tournament."))
    if later and not may_postpone(fixture.round) and fixture.round.status != "done":
        raise Cannot(_("What comes next depends on this table. Postpone the whole round instead."))
    before = _places(fixture)
    clear(fixture, Fixture.Status.POSTPONED if later else Fixture.Status.WAITING)
    fixture.placings.update(away=Placing.Away.WITHDRAWN)
    placings.update(away="")
    action = Change.Action.POSTPONED if later else Change.Action.REPLAYED
    _log(fixture, action, author, reason, before)
    reconcile(fixture.round.tournament)


def clear(fixture: Fixture, status: str) -> None:
    """Removes the table's result and seats, so that its sides' line-ups at the time play it
    afresh."""
    _annul(fixture, status)
    Placing.seats.through.objects.filter(placing__fixture=fixture).delete()


def _annul(fixture: Fixture, status: str) -> None:
    """Removes the result but keeps the seats, so a result typed later goes to the same children."""
    take_back(fixture)
    fixture.placings.update(place=None, score=None)
    fixture.status = status
    fixture.save()


def _mark(fixture: Fixture, places: Places) -> None:
    _mark_all({fixture: places})


def _mark_all(tables: Mapping[Fixture, Places]) -> None:
    places_at = {fixture.pk: places for fixture, places in tables.items()}
    placings = Placing.objects.filter(fixture__in=places_at)
    columns = ("pk", "fixture", "entrant", "away", "entrant__withdrawn")
    rows = []
    for pk, fixture_id, entrant, away, withdrawn in placings.values_list(*columns):
        place, score = places_at[fixture_id].get(entrant, (None, None))
        gone = Placing.Away.WITHDRAWN if withdrawn else Placing.Away.ABSENT
        rows.append((place, score, "" if place else away or gone.value, pk))
    with connection.cursor() as cursor:
        # `bulk_update` builds an expression for every value, which takes far longer.
        changes = "place = %s, score = %s, away = %s"
        cursor.executemany(f"UPDATE {Placing._meta.db_table} SET {changes} WHERE id = %s", rows)
    by_status = defaultdict(list)
    for fixture, places in tables.items():
        fixture.status = Fixture.Status.PLAYED if len(places) > 1 else Fixture.Status.FORFEIT
        by_status[fixture.status].append(fixture.pk)
    for status, pks in by_status.items():
        Fixture.objects.filter(pk__in=pks).update(status=status)


def forfeit_if_short(fixture: Fixture) -> None:
    left = list(fixture.placings.filter(away="").values_list("entrant", flat=True))
    if len(left) < 2:
        _mark(fixture, dict.fromkeys(left, (1, None)))


def _record_typed(fixture: Fixture, places: Places, author: Staff, reason: str) -> None:
    at, players = who_played(fixture, places)
    clear(fixture, Fixture.Status.WAITING)
    game, options = game_of(fixture.round.tournament, fixture.round.number)
    school = fixture.round.tournament.school
    match, by_seat = typed_match(game, options, fixture.table, at, school=school), {}
    for index, placing in enumerate(fixture.placings.filter(entrant__in=places)):
        seat = side_of(placing.entrant, []).take_seat(match, index)
        for sitting in players[placing.entrant_id]:
            sitting.seat = seat
        Sitting.objects.bulk_create(players[placing.entrant_id])
        placing.seats.add(seat)
        place, score = places[placing.entrant_id]
        by_seat[seat.pk] = (place, score or 0)
    store_results(match.pk, by_seat, at, author, reason)


def _places(fixture: Fixture) -> list[tuple[int, int | None]]:
    return list(fixture.placings.exclude(place=None).values_list("entrant", "place"))


def _log(fixture: Fixture, action: str, author: Staff, reason: str, before: object) -> None:
    tournament = fixture.round.tournament
    details = {"round": fixture.round, "before": before, "after": _places(fixture)}
    tournament.changes.create(
        action=action, author=author, fixture=fixture, reason=reason, **details
    )
