"""Children's scores in England's tables check, from tablets and from paper."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Max, Q

from competitions.matches.models import Attempt, Match
from competitions.reports.models import PaperScore
from competitions.roster.models import SchoolClass
from games.tables_check import TablesCheck


class TablesScore(NamedTuple):
    day: date
    right: int
    on_paper: bool = False
    extra_time: bool = False


def tables_scores(ours: SchoolClass, pupils: Collection[int]) -> dict[int, list[TablesScore]]:
    """By pupil, oldest first. Scores from other classes count only for this class's current pupils.

    A check that was stopped early, or has no answers at all, has no score.
    """
    here = ours.enrolled().values("pupil")
    theirs = Q(pupil__in=pupils) & (Q(school_class=ours) | Q(pupil__in=here))
    finished = Match.objects.filter(
        game=TablesCheck.slug, ended_by="questions", seats__sittings__pupil__in=pupils
    )
    seatings = dict(finished.values_list("seats", "seating"))
    answers = Attempt.objects.filter(theirs, seat__in=finished.values("seats"), voided=False)
    totals = answers.values_list("pupil", "seat").annotate(
        last=Max("day"), right=Count("pk", filter=Q(correct=True))
    )
    scores = defaultdict(list)
    for pupil, seat, day, right in totals.order_by("seat"):
        supports = seatings.get(seat, {}).get("handicaps", {}).get("0", {})
        longer = "time" in supports or "untimed" in supports
        scores[pupil].append(TablesScore(day, right, extra_time=longer))
    for each in PaperScore.objects.filter(theirs):
        scores[each.pupil_id].append(TablesScore(each.day, each.right, on_paper=True))
    return {pupil: sorted(found, key=lambda each: each.day) for pupil, found in scores.items()}
