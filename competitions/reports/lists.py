"""The spelling lists that a class was taught."""

from competitions.words.lists import ClassLists
from competitions.words.models import SpellingList


def taught_lists(lists: ClassLists, pupil: int | None = None) -> list[SpellingList]:
    """The lists that have started, oldest first, except any that was replaced on its first day.

    With `pupil`, only the lists that they had, judging by the groups that they are in now.
    """
    ours = lists.school_class
    last_day = ours.closed_on or ours.school.today()
    started = {(e.starts_on, e.group_id): e for e in lists.all if e.starts_on <= last_day}
    return [each for each in started.values() if pupil is None or had(lists, pupil, each)]


def had(lists: ClassLists, pupil: int, listed: SpellingList) -> bool:
    return lists.of_pupil(pupil, listed.starts_on) == listed
