"""Each child's scores in spelling tests."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from competitions.matches.spelling.marks import tries_at
from competitions.roster.models import SchoolClass
from competitions.words.lists import ClassLists


class DatedScore(NamedTuple):
    day: date
    right: int
    out_of: int


def scores_of(pupil_ids: Collection[int], school_class: SchoolClass) -> dict[int, list[DatedScore]]:
    """By pupil, the score in each test, oldest first.

    An unfinished test has no score, and a finished retake replaces the first try.
    """
    found: dict[int, list[DatedScore]] = {pupil: [] for pupil in pupil_ids}
    for (_list, pupil), tries in tries_at(ClassLists(school_class).all, pupil_ids).items():
        if finished := [each for each in (*tries.earlier, tries.current) if each.finished]:
            last = finished[-1]
            found[pupil].append(DatedScore(last.day, last.right, last.out_of))
    return {pupil: sorted(scores, key=lambda each: each.day) for pupil, scores in found.items()}
