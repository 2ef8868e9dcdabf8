"""Comparing pupils' names, and what each is called on screens that other children see."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import Q

from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.telling_apart import PublicName


def some_of(names: Sequence[str], most: int = 6) -> str:
    """The first few names and a count of the rest, short enough for a sentence."""
    return ", ".join(names[:most]) + (f" (+{len(names) - most})" if len(names) > most else "")


def plain_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    unmarked = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return re.sub(r"[\s,.-]+", " ", unmarked).split()


def alphabetical(pupil: Pupil) -> tuple[list[str], int]:
    """A sort key under which Álvaro comes before Ana, and not after Zoë."""
    return plain_words(pupil.name), pupil.pk


def pupils_of(school_class: SchoolClass) -> list[Pupil]:
    """The class's current pupils, alphabetically."""
    return sorted((each.pupil for each in school_class.enrolled()), key=alphabetical)


def class_list(school_class: SchoolClass) -> list[Pupil]:
    """The class as it is, or as it ended its year, alphabetically."""
    there = Q(left_on=None) | Q(left_on=school_class.closed_on)
    enrolments = school_class.enrolments.filter(there, pupil__erased=False).select_related("pupil")
    return sorted({each.pupil for each in enrolments}, key=alphabetical)


def go_by_pictures(pupils: Iterable[Pupil]) -> bool:
    """Whether all must go by picture names: a lone one would single out the never-display child."""
    return any(each.never_display and not each.erased for each in pupils)


def screen_names(pupils: Collection[Pupil]) -> dict[int, str]:
    """For a screen that these children share: all given names, or else all pictures' names."""
    if go_by_pictures(pupils):
        return {each.pk: each.alias for each in pupils}
    return classroom_names(pupils)


def classroom_names(
    pupils: Collection[Pupil], marks: Mapping[int, PublicName] | None = None
) -> dict[int, str]:
    """Given names, with as little of the family name as tells apart two who share one.

    Where classes meet, `marks` has the aliases of those whose names are never displayed.
    """
    namesakes = defaultdict(list)
    for pupil in pupils:
        if not pupil.never_display:
            namesakes[pupil.given.casefold()].append(pupil)

    def name(pupil: Pupil) -> str:
        if pupil.never_display:
            return marks[pupil.pk].alias if marks else pupil.alias
        same = namesakes[pupil.given.casefold()]
        if len(same) == 1:
            return pupil.given
        # Pictures tell apart two whose whole names match.
        others = {each.family.casefold() for each in same} - {pupil.family.casefold()}
        starts = (pupil.family[:end] for end in range(1, len(pupil.family)))
        unlike = (s for s in starts if not any(o.startswith(s.casefold()) for o in others))
        return f"{pupil.given} {next(unlike, pupil.family)}".strip()

    return {pupil.pk: name(pupil) for pupil in pupils}
