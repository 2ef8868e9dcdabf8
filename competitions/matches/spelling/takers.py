"""Which list each child learns or is tested on."""

from collections.abc import Collection
from datetime import date, timedelta

from competitions.matches.spelling.marks import tries_at
from competitions.words.lists import WEEK, ClassLists
from competitions.words.models import SpellingList

_DAY = timedelta(days=1)


def lists_to_take(
    lists: ClassLists, pupils: Collection[int], today: date, named: int | None = None
) -> dict[int, SpellingList]:
    """By pupil, the list to learn or be tested on, for those who have one.

    With none `named`, it is their list of today. A named group's list is for that group alone. A
    named class's list stands for its week, so a child whose group had its own list that week gets
    the group's.
    """
    chosen = next((each for each in lists.all if each.pk == named), None)
    found: dict[int, SpellingList | None]
    if chosen and chosen.group_id:
        found = {each: chosen for each in pupils if chosen.group_id in lists.groups.get(each, ())}
    elif day := _latest_day(lists, chosen, today) if chosen else today:
        found = {each: lists.of_pupil(each, day) for each in pupils}
    else:
        found = dict.fromkeys(pupils, chosen)
    return {pupil: each for pupil, each in found.items() if each and each.unblocked_words}


def list_to_take(
    lists: ClassLists, pupil: int, today: date, named: int | None = None
) -> SpellingList | None:
    """Work that is set for one child may name the list of a group that they are not in."""
    theirs = lists_to_take(lists, [pupil], today, named).get(pupil)
    return theirs or next((e for e in lists.all if e.pk == named and e.unblocked_words), None)


def _latest_day(lists: ClassLists, chosen: SpellingList, today: date) -> date | None:
    """The latest day on which `chosen` was the class's list. None if it was replaced at once."""
    if chosen.starts_on > today:
        return chosen.starts_on if lists.of_groups((), chosen.starts_on) == chosen else None
    later = (each.starts_on for each in lists.all if not each.group_id)
    last = min((day - _DAY for day in later if day > chosen.starts_on), default=today)
    # For a past list that stayed up longer, use its first week: groups' later lists are not its
    # own.
    day = min(last, today) if last >= today else min(last, chosen.starts_on + WEEK - _DAY)
    return day if lists.of_groups((), day) == chosen else None


def with_no_list(
    lists: ClassLists, pupils: Collection[int], today: date, named: int | None = None
) -> set[int]:
    return set(pupils) - lists_to_take(lists, pupils, today, named).keys()


def with_no_test_to_take(
    lists: ClassLists, pupils: Collection[int], today: date, named: int | None = None
) -> set[int]:
    """The pupils who have finished the test, on a tablet or on paper, or who have no list."""
    theirs = lists_to_take(lists, pupils, today, named)
    tries = tries_at(set(theirs.values()), pupils)
    return {p for p in pupils if p not in theirs or tries[theirs[p].pk, p].current.finished}
