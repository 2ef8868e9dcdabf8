"""Contests, and starred answers on chosen days."""

from datetime import datetime, time, timedelta

from competitions.contests.board import board_of
from competitions.contests.creating import create, draft
from competitions.contests.running import LAST_ANSWERS, run_contests
from competitions.matches.models import Attempt, Match, Seat, Sitting
from competitions.roster.models import House


def make_contest(school, kind="class-against-class", classes=None, days=5, **fields):
    """Open from today, unless `first_day` says otherwise. At least two best days count.

    Its cap is 400, which the tests' sums are worked out for.
    """
    first = fields.pop("first_day", school.today())
    fields = {"first_day": first, "last_day": first + timedelta(days - 1)} | fields
    fields.setdefault("best_days", max(2, draft(kind, school).best_days))
    fields.setdefault("daily_cap", 400)
    return create(draft(kind, school, **fields), classes)


def pupils_of(school_class):
    return [each.pupil for each in school_class.enrolled().order_by("pk")]


def make_houses(school, names=("Red", "Blue")):
    """The school's pupils are dealt into them in turn."""
    houses = [
        House.objects.create(school=school, name=name, mascot=mascot, colour=colour)
        for name, mascot, colour in zip(
            names, ("fox", "whale", "owl", "frog"), ("red", "blue", "purple", "green"), strict=False
        )
    ]
    pupils = list(school.pupils.order_by("pk").values_list("pk", flat=True))
    for n, house in enumerate(houses):
        school.pupils.filter(pk__in=pupils[n :: len(houses)]).update(house=house)
    return houses


def earn(school_class, stars, day=None, pupils=None, hour=10, **details):
    """One right answer from each child, worth `stars`, or from the first few if that is a list.

    `details` are fields of the attempts. Boards show it after `run_contests`.
    """
    school = school_class.school
    day, pupils = day or school.today(), pupils or pupils_of(school_class)
    each = stars if isinstance(stars, list) else [stars] * len(pupils)
    at = datetime.combine(day, time(hour), school.zone)
    match = Match.objects.create(
        school_class=school_class,
        table=1,
        game="slap-match",
        rules_version=1,
        options={},
        seating={},
        status=Match.Status.FINISHED,
        started_at=at,
        ended_at=at,
    )
    seat = Seat.objects.create(match=match, index=0)
    houses = dict(school.pupils.values_list("pk", "house"))
    Sitting.objects.bulk_create(
        Sitting(seat=seat, pupil=pupil, school_class=school_class, house_id=houses[pupil.pk])
        for pupil in pupils[: len(each)]
    )
    usual = {
        "seq": 1,
        "cue": 1,
        "round": 1,
        "shared": False,
        "ms": 4000,
        "cards": 2,
        "subject": "arithmetic",
        "correct": True,
        "reason": "right",
        "game": match.game,
        "answer": "3 + 4",
        "target": "7",
        "operations": "+",
        "item": "3 + 4",
        "at": at,
        "day": day,
        "week": (day.toordinal() - 1) // 7,
    }
    return Attempt.objects.bulk_create(
        Attempt(seat=seat, pupil=pupil, school_class=school_class, stars=n, **usual | details)
        for pupil, n in zip(pupils, each, strict=False)
    )


def pass_days(clock, days):
    """With the `clock` fixture. The worker then takes a turn."""
    clock.go(days=days)
    # A test that is run just after midnight must not stop short of the close.
    midnight = datetime.combine(clock.now.date(), time(), clock.now.tzinfo)
    clock.now = max(clock.now, midnight + LAST_ANSWERS)
    run_contests()


def scores(contest):
    """By side's name, after the worker has taken a turn."""
    run_contests()
    contest.refresh_from_db()
    return {line.side.name: line.score for line in board_of(contest).lines}
