"""Saves over a spelling list, without changing the words behind a test's marks."""

from collections.abc import Sequence

from competitions.matches.spelling.marks import TEST
from competitions.roster.models import SchoolClass
from competitions.saving.edits import ShownValue, fact
from competitions.words.models import ListWord, SpellingList
from competitions.words.spellings import ListSlot, save_list


def was_tested(listed: SpellingList) -> bool:
    """Whether any child has begun a test of this list."""
    return listed.matches.filter(game=TEST, rehearsal=False).exists()


def save_over(
    listed: SpellingList | None, place: ListSlot, entries: Sequence[ListWord]
) -> SpellingList:
    """Updates `listed`. If it was tested and its words or group would change, makes a new list."""
    if listed is None:
        return save_list(place, entries)
    same_test = {each.word for each in entries} == set(listed.words) and place.group == listed.group
    if same_test or not was_tested(listed):
        return save_list(place, entries, listed)
    new = save_list(place, entries)
    if place.group == listed.group:
        still_set = listed.assignments.filter(last_day__gte=place.school_class.school.today())
        still_set.update(spelling_list=new)
    return new


def deleted_from(ours: SchoolClass) -> str:
    """The session's key for the words of lists just deleted, until the next page offers them."""
    return f"deleted-lists-{ours.pk}"


def state_of(label: str, listed: SpellingList | None) -> ShownValue:
    """The list's day, group and words, for `is_stale` to compare."""
    if listed is None:
        return fact(label)
    details = (part for entry in listed.entries for part in entry[1:])
    return fact(label, listed.starts_on, listed.group_id, *details)
