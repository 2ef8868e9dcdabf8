"""Builds contests, and answers that earn stars on chosen days."""

from datetime import datetime, time, timedelta

from competitions.contests.board import board_of
from competitions.contests.creating import create, draft
from competitions.contests.running import LAST_ANSWERS, run_contests
from competitions.matches.models import Attempt, Match, Seat, Sitting
from competitions.roster.models import House


def make_contest(school, kind="class-against-class", classes=None, days=5, **fields):
    """A contest that opens today, unless `first_day` is given. At least two best days count.

    Its daily cap is 400, which the tests' expected scores assume.
    """
    first = fields.pop("first_day", school.today())
    fields = {"first_day": first, "last_day": first + timedelta(days - 1)} | fields
    fields.setdefault("best_days", max(2, draft(kind, school).best_days))
    fields.setdefault("daily_cap", 400)
    return create(draft(kind, school, **fields), classes)


def pupils_of(school_class):
    return [each.pupil for each in school_class.enrolled().order_by("pk")]


def make_houses(school, names=("Red", "Blue")):
    """Creates the houses, and deals the school's pupils into them in turn."""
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
    """Stores one right answer from each child, worth `stars`.

    If `stars` is a list, it gives an amount for each of the first few children. `details` are
    fields of the attempts. Boards show the stars after `run_contests`.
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
    """Moves the `clock` fixture on, and then runs the worker's contest task."""
    clock.go(days=days)
    # Just after midnight a contest still takes late answers, so move past that time.
    midnight = datetime.combine(clock.now.date(), time(), clock.now.tzinfo)
    clock.now = max(clock.now, midnight + LAST_ANSWERS)
    run_contests()


def scores(contest):
    """Runs the worker's contest task, and returns each side's score by name."""
    run_contests()
    contest.refresh_from_db()
    return {line.side.name: line.score for line in board_of(contest).lines}
