"""Selects the attempts and credits that a report or a leaderboard covers."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Credit, Match, Result
from competitions.matches.results import monday_of, week_of
from competitions.roster.models import Pupil, School, SchoolClass, Term
from competitions.skills.items import STRETCH
from competitions.tournaments.models import Tournament

OFFERED = 10
"""How many recent lessons, and recent tournaments, the period menu offers."""
WEEKS_OFFERED = 4
LAST_WEEK = week_of(date.max) - 1


@dataclass(frozen=True)
class Span:
    """A stretch of time. Set one field, or a tournament and some days, or none for all time."""

    term: Term | None = None
    week: int | None = None
    lesson: Lesson | None = None
    tournament: Tournament | None = None
    between: tuple[date, date] | None = None

    @property
    def key(self) -> str:
        named = {"term": self.term, "lesson": self.lesson, "tournament": self.tournament}
        keys = (f"{kind}-{each.pk}" for kind, each in named.items() if each)
        if self.between:
            first, last = self.between
            return f"days-{first}_{last}"
        return f"week-{self.week}" if self.week else next(keys, "all")

    @property
    def label(self) -> str:
        if self.lesson:
            started = self.lesson.started_at.astimezone(self.lesson.school.zone)
            return _("Lesson on %(date)s") % {"date": date_format(started, "DATETIME_FORMAT")}
        if self.week:
            return _("Week of %(date)s") % {
                "date": date_format(monday_of(self.week), "MONTH_DAY_FORMAT")
            }
        if self.tournament:
            return self.tournament.title
        if self.between:
            first, last = self.between
            if first == date.min:
                return _("Up to %(date)s") % {"date": date_format(last, "DATE_FORMAT")}
            return " – ".join(date_format(day, "DATE_FORMAT") for day in self.between)
        return self.term.name if self.term else _("All time")

    @property
    def days(self) -> tuple[date, date] | None:
        if self.week:
            return monday_of(self.week), monday_of(self.week) + timedelta(days=6)
        return (self.term.first_day, self.term.last_day) if self.term else self.between

    def evidence(self) -> QuerySet[Attempt]:
        """The span's attempts. Bots, rehearsals, practice rounds and real cards never store any."""
        attempts = Attempt.objects.filter(voided=False)
        if self.lesson:
            return attempts.filter(seat__match__lesson=self.lesson)
        if self.tournament:
            attempts = attempts.filter(seat__match__lesson__lobby__tournament=self.tournament)
        return attempts.filter(day__range=self.days) if self.days else attempts

    def credits(self, whose: School | SchoolClass) -> QuerySet[Credit]:
        theirs = Credit.objects.filter(
            Q(school=whose) if isinstance(whose, School) else Q(school_class=whose)
        )
        if self.lesson:
            return theirs.filter(lesson=self.lesson)
        if self.tournament:
            played = Result.objects.filter(
                seat__placings__fixture__round__tournament=self.tournament
            )
            theirs = theirs.filter(result__in=played)
        return theirs.filter(day__range=self.days) if self.days else theirs


@dataclass(frozen=True)
class Period:
    school_class: SchoolClass
    span: Span = field(default_factory=Span)
    game: str = ""
    work: str = ""
    """Either "solo" or "shared", or empty for both."""
    pupil: Pupil | None = None
    """One child's record, which follows them from any class that they were in before."""
    school_only: bool = False
    """Whether answers from home, where somebody may have helped, are left out."""

    def attempts(self) -> QuerySet[Attempt]:
        """The attempts that a report may judge: all but the stretch questions."""
        return self.all_attempts().exclude(slip=STRETCH)

    def all_attempts(self) -> QuerySet[Attempt]:
        whose = Q(school_class=self.school_class)
        if self.pupil:
            # Include other classes' answers only while the child is still in this class.
            enrolled = Exists(self.school_class.enrolled().filter(pupil=self.pupil))
            whose = Q(pupil=self.pupil) & (whose | Q(enrolled))
        attempts = self.span.evidence().filter(whose)
        if self.school_only:
            attempts = attempts.filter(at_home=False)
        if self.game:
            attempts = attempts.filter(game=self.game)
        return attempts.filter(shared=self.work == "shared") if self.work else attempts

    def credits(self) -> QuerySet[Credit]:
        return self.span.credits(self.school_class)


def this_term(school: School) -> Span:
    """The current term. Between terms it is the year so far, or all time before any new year."""
    today = school.today()
    if term := school.terms.filter(first_day__lte=today, last_day__gte=today).last():
        return Span(term)
    year = school.rollovers.filter(done_at__isnull=False, first_day__lte=today).last()
    return Span(between=(year.first_day, today)) if year else Span()


def _usual(school: School, school_class: SchoolClass | None) -> Span:
    return Span() if school_class and school_class.closed_on else this_term(school)


def spans(chosen: Span, school: School, school_class: SchoolClass | None = None) -> list[Span]:
    """The spans for the period menu, with the default first. `chosen` is always among them."""
    today = school.today()
    terms = school.terms.filter(first_day__lte=today).order_by("-first_day")
    tournaments = (school_class or school).tournaments.exclude(status=Tournament.Status.PLANNED)
    lessons = _lessons(school_class).filter(
        Exists(Match.objects.filter(lesson=OuterRef("pk"))), rehearsal=False
    )
    offered = [
        _usual(school, school_class),
        *(Span(week=week_of(today) - ago) for ago in range(WEEKS_OFFERED)),
        *map(Span, terms),
        Span(),
        *(Span(tournament=each) for each in tournaments.order_by("-pk")[:OFFERED]),
        *(Span(lesson=each) for each in lessons.order_by("-started_at")[:OFFERED]),
    ]
    return list(dict.fromkeys([*offered, chosen]))


def span_for(key: str, school: School, school_class: SchoolClass | None = None) -> Span:
    if key in ("", "all"):
        return Span() if key else _usual(school, school_class)
    kind, _dash, digits = key.partition("-")
    number = int(digits) if digits.isdecimal() and len(digits) < 19 else 0
    if kind == "days":
        with suppress(ValueError):
            first, last = sorted(map(date.fromisoformat, digits.split("_", 2)))
            return Span(between=(first, last))
    if kind == "week" and 0 < number <= LAST_WEEK:
        return Span(week=number)
    if kind == "term" and (term := school.terms.filter(pk=number).first()):
        return Span(term=term)
    if kind == "tournament" and (tournament := school.tournaments.filter(pk=number).first()):
        return Span(tournament=tournament)
    if kind == "lesson" and (lesson := _lessons(school_class).filter(pk=number).first()):
        return Span(lesson=lesson)
    raise Http404


def _lessons(school_class: SchoolClass | None) -> QuerySet[Lesson]:
    lessons = school_class.lessons.all() if school_class else Lesson.objects.none()
    return lessons.select_related("school")
