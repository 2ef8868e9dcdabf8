"""The practice table: a row for each pupil's day of practice in a class."""

from collections.abc import Iterator

from django.db.models import QuerySet

from competitions.practice.days import days_of
from competitions.practice.models import PracticeSession
from competitions.reports.period import Period
from competitions.roster.models import Pupil, SchoolClass
from competitions.sheets.cells import Cell

PRACTICE_COLUMNS = (
    *("day", "sessions", "finished", "minutes", "home_minutes"),
    *("answers", "right", "percent", "home_answers"),
)


def practice_in(period: Period) -> Iterator[tuple[Cell, ...]]:
    """Practice is no part of a lesson or a tournament, so those have none."""
    span, sessions = period.span, period.school_class.practice_sessions.all()
    if span.lesson or span.tournament:
        sessions = sessions.none()
    if span.days:
        sessions = sessions.filter(day__range=span.days)
    if period.school_only:
        sessions = sessions.filter(at_home=False)
    if period.pupil:
        sessions = sessions.filter(pupil=period.pupil)
    return practice_rows(period.school_class, sessions)


def practice_rows(
    ours: SchoolClass, sessions: QuerySet[PracticeSession]
) -> Iterator[tuple[Cell, ...]]:
    """A row for each pupil and day. All of `sessions` must belong to this class."""
    days = days_of(sessions)
    pupils = Pupil.objects.in_bulk({pupil for pupil, _day in days})
    for pk, day in sorted(days, key=lambda key: key[::-1]):
        pupil, done = pupils[pk], days[pk, day]
        yield (
            *(ours.name, pk, pupil.source_id, pupil.given, pupil.family),
            *(day, done.sessions, done.finished),
            *(round(done.seconds / 60, 1), round(done.home_seconds / 60, 1)),
            *(done.score.total, done.score.right, done.score.percent, done.home_answers),
        )
