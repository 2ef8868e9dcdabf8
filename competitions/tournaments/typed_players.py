"""Decides which children get the credit for a typed result, with no tablets to say who played."""

from collections.abc import Collection, Mapping
from datetime import datetime

from django.db.models import Max, Q
from django.utils import timezone

from competitions.matches.models import Sitting
from competitions.roster.models import Absence, Enrolment
from competitions.tournaments.entrants import line_up_ids
from competitions.tournaments.models import Change, Fixture

Players = dict[int, list[Sitting]]
"""By entrant. The sittings are not saved, and have no seat yet."""


def who_played(fixture: Fixture, entrants: Collection[int]) -> tuple[datetime, Players]:
    """When the table was played, and by whom. Children already seated at it keep the credit through
    any correction or void. Any other side gets its line-up, less that day's absentees."""
    seated = _seated_before(fixture)
    sides = line_up_ids(fixture.round.tournament, fixture.round.school_class_id).only(entrants)
    unseated = {each: sides[each] for each in entrants if each not in seated}
    placed = fixture.matches().filter(seats__results__isnull=False)
    known = placed.aggregate(at=Max("ended_at"))["at"]
    at = known or _due_at(fixture)
    came = _present(fixture, unseated, at)
    if not known and not all(came.values()):
        # A side that was wholly away that day must have played since.
        at = timezone.now()
        came = _present(fixture, unseated, at)
    return at, seated | came


def _seated_before(fixture: Fixture) -> Players:
    sittings = Sitting.objects.filter(
        seat__placings__fixture=fixture, counts=True, pupil__erased=False
    )
    rows = sittings.values_list("seat__placings__entrant", "pupil", "school_class", "house")
    found: Players = {}
    for entrant, pupil, school_class, house in rows.distinct().order_by("pupil"):
        sitting = Sitting(pupil_id=pupil, school_class_id=school_class, house_id=house)
        found.setdefault(entrant, []).append(sitting)
    return found


def _due_at(fixture: Fixture) -> datetime:
    """Its round's time, unless it was put off or drawn again after that."""
    now, played = timezone.now(), fixture.round
    again = Q(fixture=fixture, action__in=(Change.Action.POSTPONED, Change.Action.REPLAYED))
    moved = Change.objects.filter(again | Q(round=played, action=Change.Action.REDRAWN))
    if fixture.status == Fixture.Status.POSTPONED or moved.exists():
        return now
    return min(now, played.starts_at or now)


def _present(fixture: Fixture, sides: Mapping[int, list[Enrolment]], at: datetime) -> Players:
    tournament, lobby = fixture.round.tournament, fixture.round.lobby
    day = tournament.school.day_of(at)
    pupils = [each.pupil_id for side in sides.values() for each in side]
    away = set(Absence.objects.filter(day=day, pupil__in=pupils).values_list("pupil", flat=True))
    if lobby and tournament.school.day_of(lobby.lesson.started_at) == day:
        away |= set(lobby.lesson.attendances.filter(removed=True).values_list("pupil", flat=True))
    return {
        entrant: [
            Sitting(pupil=e.pupil, school_class_id=e.school_class_id, house_id=e.pupil.house_id)
            for e in side
            # Leave out a child who joined the class after that day.
            if e.pupil_id not in away and not (tournament.has_crowds and e.joined_on > day)
        ]
        for entrant, side in sides.items()
    }
