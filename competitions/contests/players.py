"""Who played for which side. It is worked out when asked for, since a contest stores no child."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cache

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import TruncTime

from competitions.contests.counting import SideFinder
from competitions.contests.models import Contest, Side
from competitions.contests.sides import classes_in
from competitions.matches.models import Attempt, Sitting
from competitions.roster.models import Pupil, School
from competitions.skills.items import judged


def sides_played_for(
    contest: Contest, sides: list[Side], pupils: Sequence[Pupil]
) -> dict[int, set[int]]:
    """Side ids by pupil id, for sides of one school. Any answer counts, even with no star."""
    played: dict[int, set[int]] = defaultdict(set)
    if not sides or sides[0].school is None:
        return played
    sat = Sitting.objects.filter(seat=OuterRef("seat"), pupil=OuterRef("pupil"))
    answers = _answers(contest, sides[0].school).filter(pupil__in=pupils)
    answers = answers.annotate(house=Subquery(sat.order_by("-pk").values("house")[:1]))
    about = ("subject", "item") if contest.skills else ()
    rows = list(answers.values("pupil", "school_class", "house", "day", *about).distinct())
    classes = {row["school_class"] for row in rows}

    @cache
    def finder(day: date) -> SideFinder:
        return SideFinder(contest, sides, classes, day)

    for row in rows:
        shown = judged(row["subject"], row["item"], True, "") if about else ()
        if about and not any(skill in contest.skills for skill, _right in shown):
            continue
        if side := finder(row["day"])(row["pupil"], row["school_class"], row["house"]):
            played[row["pupil"]].add(side)
    return played


def _answers(contest: Contest, school: School) -> QuerySet[Attempt]:
    """Right or wrong, given on a tablet while the contest was counting."""
    answers = Attempt.objects.filter(
        school_class__in=classes_in(contest, school).values("pk"),
        day__range=(contest.first_day, contest.last_day),
        voided=False,
        seat__match__typed_in=False,
    ).alias(time=TruncTime("at", tzinfo=school.zone))
    terms = {
        "time__gte": contest.from_time,
        "time__lt": contest.until_time,
        "at__lte": contest.closed_at,
        "subject": contest.subject or None,
        "at_home": None if contest.home_counts else False,
    }
    return answers.filter(**{name: value for name, value in terms.items() if value is not None})
