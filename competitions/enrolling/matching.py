"""Which rows of a roster are pupils whom the school already has.

Each row is matched by the first of these that fits:

1. An id and the name. The id is the roster's, Canvas's, a national number or a username. A name
   fits whatever its capitals or the order of its words.
2. An id and the given name, as when Ana Li becomes Ana Li-Wu, unless the list suggests that the ids
   have shifted. An id of up to three digits may be only a row number, so with one of those only
   accents and punctuation may differ.
3. The name, in that class.
4. The name elsewhere, for a pupil who has never had a class. A whole school's import also takes one
   whose own class is in the file without them, or any namesake if the row has no class. Two
   different ids rule this out.

A row that has the id of a pupil with another name, or a classmate's name with another id, is a
`Doubt`, which a person must settle. An id of up to three digits raises none if its pupil has never
been in the row's class.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from competitions.roster.models import Enrolment, Pupil, School, Staff
from competitions.roster.names import plain_words
from competitions.roster_files.names import name_words
from competitions.roster_files.reader import Listed

IDS = ("source_id", "canvas_id", "national_id", "login")
_ROW_NUMBER = re.compile(r"\d{1,3}")

Wanted = tuple[Listed, Collection[int]]
"""A row, and the ids of those of its classes that exist."""
Words = tuple[str, ...]


class Trust(StrEnum):
    """What to go by, where an id and a name disagree."""

    IDS = "ids"
    NAMES = "names"


@dataclass(eq=False)
class Doubt:
    """A row whose id says one child and whose name says another. None is a new child."""

    row: Listed
    by_id: Pupil | None
    by_name: Pupil | None
    answer: str = ""
    """A `Trust`, once somebody has chosen."""
    contested: bool = False
    """Whether its answer was discarded, because another row's answer chose the same pupil."""

    @property
    def key(self) -> str:
        """Includes the pupils' ids, so an answer from a stale page cannot settle another doubt."""
        pks = (each.pk if each else 0 for each in (self.by_id, self.by_name))
        return "-".join(map(str, (self.row.row, *pks)))

    @property
    def listed_id(self) -> str:
        theirs = _known_ids(self.by_id) if self.by_id else []
        listed = _ids(self.row)
        _kind, value = next((each for each in listed if each in theirs), listed[0])
        return value


class Known:
    """An index of the school's pupils. With `whole_school`, a row may match any of them.

    Otherwise, `teacher` reaches only their own pupils and those who have never had a class.
    """

    def __init__(self, school: School, whole_school: bool, teacher: Staff | None = None) -> None:
        self.pupils = {each.pk: each for each in school.pupils.filter(erased=False).order_by("pk")}
        self.enrolled: dict[int, dict[int, Enrolment]] = defaultdict(dict)
        """By class, and then by pupil."""
        self.classes_of: dict[int, set[int]] = defaultdict(set)
        self._ever: dict[int, set[int]] = defaultdict(set)
        self._last_class: dict[int, int] = {}
        for each in Enrolment.objects.filter(pupil__school=school).order_by("left_on", "pk"):
            self._ever[each.pupil_id].add(each.school_class_id)
            self._last_class[each.pupil_id] = each.school_class_id
            if each.left_on is None:
                self.enrolled[each.school_class_id][each.pupil_id] = each
                self.classes_of[each.pupil_id].add(each.school_class_id)
        self._by_id: dict[tuple[str, str], list[Pupil]] = defaultdict(list)
        self._by_name: dict[Words, list[Pupil]] = defaultdict(list)
        self._in_class: dict[tuple[int, Words], list[Pupil]] = defaultdict(list)
        for pupil in self.pupils.values():
            for key in _known_ids(pupil):
                self._by_id[key].append(pupil)
            for words in _spellings(pupil):
                self._by_name[words].append(pupil)
                for class_id in self._ever[pupil.pk]:
                    self._in_class[class_id, words].append(pupil)
        self._whole_school = whole_school
        self._taught: set[int] | None = None
        if teacher and not teacher.is_administrator:
            self._taught = set(teacher.teachings.values_list("school_class", flat=True))
        self._listed: set[int] = set()
        self._claimed: dict[int, dict[Words, set[int]]] = {}
        """By pupil and then by spelling, the classes of the rows that were matched to them."""
        self.doubts: dict[int, Doubt] = {}
        self.withheld: dict[int, Pupil] = {}
        """The pupils whom rows would have matched, if the teacher had access to them.

        This and `doubts` are keyed by the row's index.
        """

    def reaches_class(self, class_id: int) -> bool:
        return self._taught is None or class_id in self._taught

    def _reaches(self, pupil: Pupil) -> bool:
        if not self._ever[pupil.pk]:
            return True
        theirs = self.classes_of[pupil.pk] or {self._last_class[pupil.pk]}
        return any(map(self.reaches_class, theirs))

    def match(
        self, rows: Sequence[Wanted], answer: Callable[[Doubt], str] = lambda doubt: ""
    ) -> list[Pupil | None]:
        """Each row's pupil, or None. Ids are tried first, so a namesake cannot take the record.

        A row whose doubt has no answer is matched by its name.
        """
        self._listed = {class_id for _row, classes in rows for class_id in classes}
        found: list[Pupil | None] = [None] * len(rows)

        def unmatched() -> Iterator[tuple[int, Listed, Collection[int]]]:
            return ((at, *rows[at]) for at in range(len(rows)) if found[at] is None)

        def take(place: int, candidates: Iterator[Pupil]) -> None:
            row, classes = rows[place]
            for pupil in candidates:
                if self._reaches(pupil):
                    found[place] = pupil
                    claims = self._claimed.setdefault(pupil.pk, {})
                    claims.setdefault(_words(row), set()).update(classes)
                    return
                if pupil not in self.withheld.values():
                    self.withheld.setdefault(place, pupil)

        for place, row, classes in unmatched():
            take(place, self._same_id_and_name(row, classes))

        names_left = {_words(row) for _place, row, _classes in unmatched()}
        weighed = {at: self._weigh(row, ours, names_left, False) for at, row, ours in unmatched()}
        # If any child's id has changed, all may have shifted, so stop matching similar names.
        if any(doubt and doubt.by_name for _holder, doubt in weighed.values()):
            weighed = {at: self._weigh(*rows[at], names_left, True) for at in weighed}
        self.doubts = {place: doubt for place, (_holder, doubt) in weighed.items() if doubt}
        _settle(self.doubts.values(), answer)
        for place, (holder, doubt) in weighed.items():
            if (
                holder
                and holder.pk not in self._claimed
                and (not doubt or doubt.answer == Trust.IDS)
            ):
                take(place, iter([holder]))

        for way in (self._same_name_in_class, self._same_name_elsewhere):
            for place, row, classes in unmatched():
                doubt = self.doubts.get(place)
                any_id = doubt is not None and doubt.answer != Trust.IDS
                take(place, (each for each in way(row, classes) if any_id or not _clash(row, each)))
        return found

    def _holders(self, row: Listed, classes: Collection[int]) -> Iterator[tuple[str, Pupil]]:
        """Each of the row's ids with whoever has it, those from the row's own classes first."""
        for kind, value in _ids(row):
            holders = self._by_id.get((kind, value), [])
            for pupil in sorted(holders, key=lambda each: self._ever[each.pk].isdisjoint(classes)):
                if kind == "source_id" or not _clash(row, pupil):
                    yield value, pupil

    def _same_id_and_name(self, row: Listed, classes: Collection[int]) -> Iterator[Pupil]:
        return (
            each for _id, each in self._holders(row, classes) if _words(row) in _spellings(each)
        )

    def _weigh(
        self, row: Listed, classes: Collection[int], names_left: set[Words], strictly: bool
    ) -> tuple[Pupil | None, Doubt | None]:
        """Who has the row's id under another name, and the question to ask, if there is one."""
        if not _ids(row):
            return None, None
        in_class = next(filter(self._reaches, self._same_name_in_class(row, classes)), None)
        hidden = None
        for value, holder in self._holders(row, classes):
            if holder.pk in self._claimed:
                continue
            small = bool(_ROW_NUMBER.fullmatch(value))
            respelt = _respelt(row, holder, strictly or small)
            if not self._reaches(holder):
                # No doubt is raised, or a teacher could type any id and learn whose it is.
                hidden = hidden or (holder if respelt else None)
            # Two classes' lists may both number their rows from 1.
            elif respelt or not small or not self._ever[holder.pk].isdisjoint(classes):
                elsewhere = filter(self._reaches, self._same_name_elsewhere(row, classes))
                namesake = in_class or next(elsewhere, None)
                if respelt and not namesake and names_left.isdisjoint(_spellings(holder)):
                    return holder, None
                return holder, Doubt(row, holder, namesake)
        if in_class and _clash(row, in_class):
            return None, Doubt(row, None, in_class)
        return hidden, None

    def _same_name_in_class(self, row: Listed, classes: Collection[int]) -> Iterator[Pupil]:
        """Two rows with one name in one class are two children."""
        for class_id in classes:
            same = self._in_class.get((class_id, _words(row)), [])
            for pupil in sorted(same, key=lambda each: each.pk not in self.enrolled[class_id]):
                if self._is_free(pupil, row, class_id):
                    yield pupil

    def _same_name_elsewhere(self, row: Listed, classes: Collection[int]) -> Iterator[Pupil]:
        for pupil in self._by_name.get(_words(row), []):
            if pupil.archived_on or not self._is_free(pupil, row):
                continue
            # Their own class is in the file and does not list them, so they have moved.
            moved = self.classes_of[pupil.pk] <= self._listed
            if not self._ever[pupil.pk] or (self._whole_school and (moved or not row.classes)):
                yield pupil

    def _is_free(self, pupil: Pupil, row: Listed, class_id: int | None = None) -> bool:
        """Whether no other row has matched this pupil, in this class or (with None) in any.

        A list may still have both spellings of a merged pupil, so each spelling may have a row.
        """
        spellings = _spellings(pupil)
        return not any(
            class_id is None or class_id in classes
            for words, classes in self._claimed.get(pupil.pk, {}).items()
            if words == _words(row) or words not in spellings
        )


def _settle(doubts: Collection[Doubt], answer: Callable[[Doubt], str]) -> None:
    for each in doubts:
        each.answer = answer(each)
    by_id = {each.by_id for each in doubts if each.answer == Trust.IDS}
    twice = by_id & {each.by_name for each in doubts if each.answer == Trust.NAMES} - {None}
    for each in doubts:
        if each.answer and (each.by_id if each.answer == Trust.IDS else each.by_name) in twice:
            each.answer, each.contested = "", True


def _words(row: Listed) -> Words:
    return name_words(row.given, row.family)


def _spellings(pupil: Pupil) -> set[Words]:
    return {name_words(*each) for each in pupil.spellings}


def _respelt(row: Listed, pupil: Pupil, strictly: bool) -> bool:
    """Whether the row's name is the pupil's with other accents or, unless `strictly`, part of it.

    A family name in common is never enough, since brothers and sisters have that.
    """
    given, family = plain_words(row.given), plain_words(row.family)
    theirs, their_family = plain_words(pupil.given), plain_words(pupil.family)
    if sorted(given + family) == sorted(theirs + their_family):
        return True
    if strictly or not (given and theirs):
        return False
    shorter, longer = sorted((given, theirs), key=len)
    return longer[: len(shorter)] == shorter


def _ids(person: Listed | Pupil) -> list[tuple[str, str]]:
    return [(kind, value) for kind in IDS if (value := getattr(person, kind))]


def _known_ids(pupil: Pupil) -> list[tuple[str, str]]:
    return [*_ids(pupil), *(("source_id", each) for each in pupil.merged_source_ids)]


def _clash(row: Listed, pupil: Pupil) -> bool:
    known = (pupil.source_id, *pupil.merged_source_ids)
    return bool(row.source_id and pupil.source_id and row.source_id not in known)
