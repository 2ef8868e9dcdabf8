"""Unique pictures and aliases for screens that mix classes. A picture is unique only in a class."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from competitions.roster.models import Enrolment, Pupil

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class PublicName(NamedTuple):
    emoji: str
    alias: str


class _Class(NamedTuple):
    number: int
    name: str


def marks_of(pupils: Collection[Pupil]) -> dict[int, PublicName]:
    """Each keeps the picture on their card, and no two get the same `emoji` or `alias`.

    Where two classes have a picture, it gains its class's number and its alias the class's name:
    🚀² and "Rocket (Elm)". Those do not depend on who else is there, so every screen agrees.
    """
    marks = {each.pk: PublicName(each.emoji, each.alias) for each in pupils}
    sharing = defaultdict(list)
    for pupil in sorted(set(pupils), key=lambda each: (each.picture, each.pk)):
        if not pupil.erased:
            sharing[pupil.emoji].append(pupil)
    classes = _classes({each.school_id for each in pupils}) if pupils else {}
    for same in sharing.values():
        if len({classes.get(each.pk) for each in same}) < 2:
            continue
        emojis: Counter[str] = Counter()
        aliases: Counter[str] = Counter()
        for pupil in same:
            emoji, alias = marks[pupil.pk]
            if theirs := classes.get(pupil.pk):
                emoji += str(theirs.number).translate(_RAISED)
                alias += f" ({theirs.name})"
            # A class of more than 48 uses a picture twice, and two classes may have one name.
            marks[pupil.pk] = PublicName(emoji + "′" * emojis[emoji], alias + "′" * aliases[alias])
            emojis[emoji] += 1
            aliases[alias] += 1
    return marks


def _classes(schools: Collection[int]) -> dict[int, _Class]:
    """By pupil, the class that they joined first. Classes are numbered from the oldest."""
    enrolled = Enrolment.objects.filter(school_class__school__in=schools, left_on=None)
    rows = list(enrolled.order_by("-pk").values_list("pupil", "school_class", "school_class__name"))
    numbers = {
        pk: number for number, pk in enumerate(sorted({pk for _pupil, pk, _name in rows}), 1)
    }
    return {pupil: _Class(numbers[pk], name) for pupil, pk, name in rows}
