"""Children who come to a lobby, or leave it, while their table is playing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from competitions.lessons.joining import tablet_groups
from competitions.matches.models import Match, Seat, Sitting
from competitions.matches.seating import late_seat, sit, stand_up
from competitions.matches.starting import being_played
from competitions.tournaments.lobby_queue import LobbyQueue, side_of
from competitions.tournaments.locking import writing
from competitions.tournaments.models import Fixture, Placing
from games.registry import GAMES

LEAVERS_A_TURN = 6


@dataclass(frozen=True)
class _Arrival:
    """Children on one tablet whose side is playing, but who have no seat yet."""

    placing: int
    device: int
    pupils: list[int]


def seat_latecomers(floor: LobbyQueue) -> None:
    """Seats a late child with their side, and a late side at its table if there is room. Unseats
    children who have left. It writes nothing unless there is such a child."""
    if not being_played(floor.lesson).exists():
        return
    seat_of = dict(_seated(floor).values_list("pupil", "seat"))
    gone = sorted(seat_of.keys() - floor.device_of.keys())
    for first in range(0, len(gone), LEAVERS_A_TURN):
        with writing(floor.tournament):
            _stand_up(floor, gone[first : first + LEAVERS_A_TURN])
    for arrival in list(_arrivals(floor, seat_of)):
        with writing(floor.tournament):
            _seat(floor, arrival)


def _seated(floor: LobbyQueue) -> QuerySet[Sitting]:
    """The open sittings. Empty once the lobby has ended: it then has no tablets, and its children
    would all seem to have left."""
    tables = being_played(floor.lesson).filter(lesson__ended_at=None)
    return Sitting.objects.filter(seat__match__in=tables, last_round=None)


def _stand_up(floor: LobbyQueue, pupils: list[int]) -> None:
    back = {pupil for each in tablet_groups(floor.lesson).values() for pupil in each}
    for sitting in _seated(floor).filter(pupil__in={*pupils} - back).select_related("seat__match"):
        stand_up(sitting)


def _arrivals(floor: LobbyQueue, seat_of: dict[int, int]) -> Iterator[_Arrival]:
    """Skips children who cannot be seated now: most have a bye, or are waiting for a tablet."""
    if not (unseated := floor.device_of.keys() - seat_of.keys()):
        return
    playing = being_played(floor.lesson)
    fixtures = Fixture.objects.filter(placings__seats__match__in=playing)
    placings = Placing.objects.filter(fixture__in=fixtures).exclude(away=Placing.Away.WITHDRAWN)
    entrants = {floor.line_up_ids.entrant_of.get(pupil) for pupil in unseated}
    rows = placings.values_list("pk", "entrant", "fixture", "away", named=True)
    if not (short := [row for row in rows if row.entrant in entrants]):
        return
    ours = Seat.objects.filter(placings__in=[row.pk for row in short])
    seats = defaultdict(set)
    for placing, seat in ours.filter(match__in=playing).values_list("placings", "pk"):
        seats[placing].add(seat)
    # Where a class plays at several tables, one of them may finish before the rest.
    finished = ours.filter(match__status=Match.Status.FINISHED)
    played = set(finished.values_list("placings", "sittings__pupil"))
    with_room = _with_room([row.fixture for row in short if row.away])
    held = {floor.device_of.get(pupil): seat for pupil, seat in seat_of.items()}
    for pk, entrant, fixture, away in short:
        for device, pupils in floor.tablets_of(entrant).items():
            late = [each for each in pupils if each in unseated]
            if not late or any((pk, each) in played for each in late):
                continue
            has_a_seat = seats[pk] or (away and fixture in with_room)
            if held[device] in seats[pk] if device in held else has_a_seat:
                yield _Arrival(pk, device, late)


def _with_room(fixtures: list[int]) -> dict[int, int]:
    """Match ids by fixture, for fixtures with exactly one match and a free seat in it."""
    seats = Seat.objects.filter(placings__fixture__in=fixtures)
    found = defaultdict(list)
    rows = seats.values_list("placings__fixture", "match", "match__game").annotate(Count("pk"))
    for fixture, match, game, taken in rows:
        found[fixture].append(match if taken < GAMES[game].max_seats else None)
    return {fixture: first for fixture, (first, *others) in found.items() if first and not others}


def _seat(floor: LobbyQueue, arrival: _Arrival) -> None:
    """Call with the tournament locked. It checks the arrival against the database again."""
    here = floor.lesson.attendances.filter(device=arrival.device, removed=False)
    on_tablet = set(here.values_list("pupil", flat=True)) & floor.device_of.keys()
    seat_of = dict(_seated(floor).filter(pupil__in=on_tablet).values_list("pupil", "seat"))
    late = [each for each in arrival.pupils if each in on_tablet and each not in seat_of]
    placing = (
        Placing.objects.filter(pk=arrival.placing).exclude(away=Placing.Away.WITHDRAWN).first()
    )
    if not (late and placing):
        return
    ours = placing.seats.filter(match__in=being_played(floor.lesson))
    if seat_of:
        ours = ours.filter(pk__in=seat_of.values())
    smallest = ours.annotate(size=Count("sittings")).order_by("size", "pk")
    seat: Seat | None = smallest.select_related("match").first()
    if seat is None and placing.away and not seat_of:
        seat = _late_seat(floor, placing, late)
    if seat:
        enrolled = {each.pupil_id: each for each in floor.lesson.enrolled().filter(pupil__in=late)}
        for pupil in filter(enrolled.__contains__, late):
            sit(enrolled[pupil], seat, None)


def _late_seat(floor: LobbyQueue, placing: Placing, pupils: list[int]) -> Seat | None:
    with_room = _with_room([placing.fixture_id]).values()
    if (match := being_played(floor.lesson).filter(pk__in=with_room).first()) is None:
        return None
    seat = late_seat(floor.lesson, match, side_of(placing.entrant, [pupils]))
    placing.seats.add(seat)
    placing.away = ""
    placing.save()
    return seat
