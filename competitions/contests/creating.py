"""Setting a contest up from a ready kind, changing it, and calling it off."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from competitions.contests.between.models import Sharing
from competitions.contests.between.other_schools import is_agreed
from competitions.contests.models import LONGEST_DAYS, MOST_SIDES, MOST_UNFINISHED, Contest, SideDay
from competitions.contests.refreshing import count_again
from competitions.contests.running import advance
from competitions.contests.sides import drop_unplayed, follow_roster, todays_sides
from competitions.contests.windows import coming_month, coming_week, moved_on
from competitions.roster.models import School, SchoolClass, Staff
from competitions.skills.catalogue import SKILLS, TABLES
from competitions.web.errors import Cannot

Kind, Between = Contest.Kind, Contest.Between
TIMES_TABLES = [f"times-{number}" for number in TABLES]
ONE_LESSON: dict[str, Any] = {"best_days": 1}
"""Only the best day counts, so a class that has the tablets once in the week can still win."""
CHANGEABLE = (
    *("name", "between", "whole_school", "first_day", "last_day", "repeat", "subject", "skills"),
    *("daily_cap", "min_divisor", "best_days", "from_time", "until_time", "home_counts"),
)


@dataclass(frozen=True)
class Ready:
    """A ready-made kind of contest."""

    about: StrOrPromise
    fields: dict[str, Any]
    """Where it differs from `Contest`'s defaults."""
    a_month: bool = False


READY: dict[str, Ready] = {
    Kind.HOUSE_WEEK: Ready(
        gettext_lazy("Every class plays for its houses, on any day of one week."),
        {"between": Between.HOUSES},
    ),
    Kind.CLASS_AGAINST_CLASS: Ready(
        gettext_lazy("Classes of any age and size, each at its own level, for one week."),
        ONE_LESSON,
    ),
    Kind.TABLES_MONTH: Ready(
        gettext_lazy("A month in which only times tables count."),
        {"subject": "arithmetic", "skills": TIMES_TABLES, "best_days": 4},
        a_month=True,
    ),
    Kind.SPELLING_LEAGUE: Ready(
        gettext_lazy("Only spelling counts, and there is a new winner every week."),
        ONE_LESSON | {"subject": "spelling", "repeat": Contest.Repeat.WEEKLY},
    ),
}


def draft(kind: str, school: School, organiser: Staff | None = None, **changes: Any) -> Contest:
    """A ready kind for the coming week or month, not yet saved."""
    ready = READY[kind]
    first, last = coming_month(school) if ready.a_month else coming_week(school)
    usual = {"name": str(Kind(kind).label), "first_day": first, "last_day": last}
    fields: dict[str, Any] = usual | ready.fields | changes
    fields["skills"] = list(fields.get("skills", ()))
    return Contest(school=school, organiser=organiser, kind=kind, **fields)


def create(contest: Contest, classes: Iterable[SchoolClass] | None = None) -> Contest:
    """Saves a draft, for these classes or else the whole school. It opens at once if it is due."""
    check_terms(contest)
    check_room(contest.school)
    contest.whole_school = classes is None
    with transaction.atomic():
        contest.save()
        contest.classes.set(classes or ())
        _check_sides(contest)
        follow_roster(contest)
    advance(contest)
    return contest


def change(contest: Contest, classes: Iterable[SchoolClass] | None = None) -> None:
    """Saves its changed fields, and these classes if any are given. Every day is counted again."""
    check_terms(contest)
    if classes is not None:
        contest.whole_school = False
    fields = {name: getattr(contest, name) for name in CHANGEABLE}
    days = SideDay.objects.filter(side__contest=contest)
    with transaction.atomic():
        count_again(contest)
        was = Contest.objects.get(pk=contest.pk)
        if not was.is_unfinished:
            raise Cannot(gettext("This contest is over, so it cannot be changed."))
        if is_agreed(was):
            raise Cannot(gettext("Another school has been invited, so the terms cannot change."))
        # Whatever was sent to schools that are no longer in it was for the old terms.
        Sharing.objects.filter(contest=contest).delete()
        contest.schools.all().delete()
        if was.between != contest.between:
            if contest.sides.exclude(school=contest.school).exists():
                raise Cannot(gettext("Another school is in it, so it must stay between schools."))
            contest.sides.all().delete()
        if was.starts_at(contest.school) < contest.starts_at(contest.school) > timezone.now():
            fields |= {"status": Contest.Status.PLANNED, "opened_at": None}
            days.delete()
        Contest.objects.filter(pk=contest.pk).update(**fields)
        days.exclude(day__range=(contest.first_day, contest.last_day)).delete()
        if classes is not None:
            contest.classes.set(classes)
        if classes is not None or was.between != contest.between:
            _check_sides(contest)
        gone = follow_roster(contest)
        if fields.get("status", was.status) == Contest.Status.PLANNED:
            drop_unplayed(gone)
    advance(contest)


def call_off(contest: Contest) -> None:
    """It gets no winner, and does not repeat. A second time changes nothing."""
    unfinished = Contest.objects.filter(pk=contest.pk, status__in=Contest.UNFINISHED)
    unfinished.update(status=Contest.Status.CANCELLED, closed_at=timezone.now())
    contest.refresh_from_db()
    if contest.is_closed:
        raise Cannot(gettext("This contest is over, so it cannot be changed."))
    # A contest that is waiting for files has already made its next window.
    for following in Contest.objects.filter(previous=contest, status__in=Contest.UNFINISHED):
        call_off(following)


def check_room(school: School) -> None:
    if school.contests.filter(status__in=Contest.UNFINISHED).count() >= MOST_UNFINISHED:
        text = gettext("A school can have at most %(most)s contests that have not finished.")
        raise Cannot(text % {"most": MOST_UNFINISHED})


def check_terms(contest: Contest) -> None:
    """Checks the rules that the model fields' validators cannot express."""
    window = (contest.first_day, contest.last_day)
    if contest.last_day < contest.first_day:
        raise Cannot(gettext("It cannot end before it starts."))
    if (contest.last_day - contest.first_day).days >= LONGEST_DAYS:
        raise Cannot(gettext("A contest can last at most %(most)s days.") % {"most": LONGEST_DAYS})
    if not 2000 <= contest.first_day.year <= 2200:
        raise Cannot(gettext("Check the year of the first day."))
    repeats = contest.repeat != Contest.Repeat.NEVER
    if repeats and moved_on(window, contest.repeat, 1)[0] <= contest.last_day:
        raise Cannot(gettext("It would start again before it has ended. Make it shorter."))
    start, end = contest.hours_on(contest.first_day, contest.school)
    if end <= start:
        raise Cannot(gettext("The hours must end after they start."))
    for key in contest.skills:
        if key not in SKILLS or contest.subject not in ("", SKILLS[key].subject):
            raise Cannot(gettext("Choose skills of the contest’s subject."))


def _check_sides(contest: Contest) -> None:
    if contest.between == Between.SCHOOLS:
        return
    sides = len(todays_sides(contest))
    if sides > MOST_SIDES:
        text = gettext("A contest can have at most %(most)s sides. Choose fewer classes.")
        raise Cannot(text % {"most": MOST_SIDES})
    if sides < 2:
        needs: dict[str, str] = {
            Between.TEAMS: gettext("It needs at least two teams. Make teams on the class’s page."),
            Between.CLASSES: gettext("It needs at least two classes with pupils."),
            Between.HOUSES: gettext("It needs at least two houses, and a class with pupils."),
        }
        raise Cannot(needs[contest.between])
