"""The stretch of a class's record that a report covers."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.db.models import QuerySet
from django.http import Http404
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Result
from competitions.roster.models import SchoolClass, Term

LESSONS_OFFERED = 10


@dataclass(frozen=True)
class Period:
    school_class: SchoolClass
    term: Term | None = None
    lesson: Lesson | None = None

    @property
    def key(self) -> str:
        if self.lesson:
            return f"lesson-{self.lesson.pk}"
        return f"term-{self.term.pk}" if self.term else "all"

    @property
    def label(self) -> str:
        if self.lesson:
            started = self.lesson.started_at.astimezone(self.school_class.school.zone)
            return _("Lesson on %(date)s") % {"date": date_format(started, "D j M, H:i")}
        return self.term.name if self.term else _("All time")

    def attempts(self) -> QuerySet[Attempt]:
        """The evidence. Bots, rehearsals and practice rounds were never stored as attempts."""
        attempts = Attempt.objects.filter(school_class=self.school_class, voided=False)
        if self.lesson:
            return attempts.filter(seat__match__lesson=self.lesson)
        return attempts.filter(**self._between("at"))

    def results(self) -> QuerySet[Result]:
        results = Result.objects.filter(
            current=True,
            seat__match__lesson__school_class=self.school_class,
            seat__match__lesson__rehearsal=False,
        )
        if self.lesson:
            return results.filter(seat__match__lesson=self.lesson)
        return results.filter(**self._between("seat__match__started_at"))

    def _between(self, field: str) -> dict[str, datetime]:
        if self.term is None:
            return {}
        zone = self.school_class.school.zone
        # Clamped, because midnight at either end of the calendar has no UTC.
        days = [
            min(max(day, day.min + timedelta(2)), day.max - timedelta(2))
            for day in (self.term.first_day, self.term.last_day)
        ]
        return {
            f"{field}__gte": datetime.combine(days[0], time.min, zone),
            f"{field}__lte": datetime.combine(days[1], time.max, zone),
        }


def periods(school_class: SchoolClass) -> list[Period]:
    """Those on offer, with the default first: the present term, or else all time."""
    today = school_class.school.today()
    terms = list(school_class.school.terms.filter(first_day__lte=today).order_by("-first_day"))
    lessons = school_class.lessons.filter(rehearsal=False, matches__isnull=False).distinct()
    by_term = [Period(school_class, term=term) for term in terms]
    in_term = bool(terms) and terms[0].last_day >= today
    by_term.insert(len(terms) if in_term else 0, Period(school_class))
    latest = lessons.order_by("-started_at")[:LESSONS_OFFERED]
    return by_term + [Period(school_class, lesson=lesson) for lesson in latest]


def period_for(school_class: SchoolClass, key: str) -> Period:
    if not key:
        return periods(school_class)[0]
    if key == "all":
        return Period(school_class)
    kind, _dash, number = key.partition("-")
    if number.isdecimal() and len(number) < 19:
        if kind == "term" and (term := school_class.school.terms.filter(pk=int(number)).first()):
            return Period(school_class, term=term)
        if kind == "lesson" and (lesson := school_class.lessons.filter(pk=int(number)).first()):
            return Period(school_class, lesson=lesson)
    raise Http404
