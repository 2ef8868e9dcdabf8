"""Who has taken a spelling test that is set as work."""

from collections.abc import Collection, Sequence
from datetime import date

from competitions.matches.spelling.marks import tries_at
from competitions.matches.spelling.takers import list_to_take
from competitions.practice.models import Assignment
from competitions.words.lists import ClassLists


def who_has_marks(
    tests: Sequence[Assignment], pupils: Collection[int], today: date
) -> dict[int, set[int]]:
    """By assignment, who has finished it. A list is tested once, so any day counts, or paper."""
    by_class = {each.school_class_id: each for each in tests}
    lists = {pk: ClassLists(each.school_class) for pk, each in by_class.items()}
    theirs = {}
    for each in tests:
        day = max(each.first_day, min(today, each.last_day))
        for pupil in pupils:
            if found := list_to_take(
                lists[each.school_class_id], pupil, day, each.spelling_list_id
            ):
                theirs[each.pk, pupil] = found
    tries = tries_at(set(theirs.values()), pupils)
    done: dict[int, set[int]] = {each.pk: set() for each in tests}
    for (work, pupil), listed in theirs.items():
        if tries[listed.pk, pupil].current.finished:
            done[work].add(pupil)
    return done
