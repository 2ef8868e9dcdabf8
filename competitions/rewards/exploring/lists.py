"""The word lists that children have had, in this class and in earlier ones."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from competitions.roster.models import Enrolment, GroupMember, SchoolClass
from competitions.words.lists import WEEK, in_play
from competitions.words.models import SpellingList, WordRule


class Lists(NamedTuple):
    had: list[SpellingList]
    present: SpellingList | None


def lists_of(pupils: Collection[int], ours: SchoolClass, today: date) -> dict[int, Lists]:
    """Each pupil's lists, in four queries for any number of pupils."""
    enrolments = Enrolment.objects.filter(pupil__in=pupils)
    classes = enrolments.values("school_class")
    rules = defaultdict[int, dict[str, bool]](dict)
    for rule in WordRule.objects.filter(school_class__in=classes):
        rules[rule.school_class_id][rule.word] = rule.allowed
    by_class = defaultdict(list)
    started = SpellingList.objects.filter(school_class__in=classes, starts_on__lte=today)
    for each in started.select_related("group").defer("sentences", "written"):
        each.ruled = rules[each.school_class_id]
        by_class[each.school_class_id].append(each)
    groups = set(GroupMember.objects.filter(pupil__in=pupils).values_list("pupil", "group"))
    had, present = defaultdict[int, list[SpellingList]](list), {}
    stays = enrolments.values_list("pupil", "school_class", "joined_on", "left_on")
    for pupil, class_id, joined_on, left_on in stays:
        theirs = [e for e in by_class[class_id] if not e.group_id or (pupil, e.group_id) in groups]
        had[pupil] += (e for e in theirs if joined_on - WEEK < e.starts_on <= (left_on or today))
        if class_id == ours.pk and (now := in_play(theirs, today)):
            present[pupil] = now
            had[pupil].append(now)
    return {p: Lists(list(dict.fromkeys(had[p])), present.get(p)) for p in pupils}
