"""Which rows of a roster are pupils whom the school already has."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from competitions.roster.importing.names import name_words
from competitions.roster.importing.reader import Listed
from competitions.roster.models import Enrolment, Pupil, School

IDS = ("source_id", "canvas_id", "national_id", "login")
_ROW_NUMBER = re.compile(r"\d{1,3}")

Wanted = tuple[Listed, Collection[int]]
"""A row, and the ids of those of its classes that exist."""


def _words(person: Listed | Pupil) -> tuple[str, ...]:
    return name_words(person.given, person.family)


class Known:
    """The school's pupils. `whole_school` is for the office, who may reach any of them."""

    def __init__(self, school: School, whole_school: bool) -> None:
        self.pupils = {each.pk: each for each in school.pupils.filter(erased=False).order_by("pk")}
        self.enrolled: dict[int, dict[int, Enrolment]] = defaultdict(dict)
        """By class, and then by pupil."""
        self.classes_of: dict[int, set[int]] = defaultdict(set)
        self._ever: dict[int, set[int]] = defaultdict(set)
        for each in Enrolment.objects.filter(pupil__school=school):
            self._ever[each.pupil_id].add(each.school_class_id)
            if each.left_on is None:
                self.enrolled[each.school_class_id][each.pupil_id] = each
                self.classes_of[each.pupil_id].add(each.school_class_id)
        self._by_id: dict[tuple[str, str], list[Pupil]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Pupil]] = defaultdict(list)
        self._in_class: dict[tuple[int, tuple[str, ...]], list[Pupil]] = defaultdict(list)
        for pupil in self.pupils.values():
            merged = (("source_id", each) for each in pupil.merged_source_ids)
            for key in (*_ids(pupil), *merged):
                self._by_id[key].append(pupil)
            self._by_name[_words(pupil)].append(pupil)
            for class_id in self._ever[pupil.pk]:
                self._in_class[class_id, _words(pupil)].append(pupil)
        self._whole_school = whole_school
        self._listed: set[int] = set()
        self._claimed: dict[int, set[int]] = {}
        """By pupil, the classes of the rows that were matched to them."""

    def match(self, rows: Sequence[Wanted]) -> list[Pupil | None]:
        """Ids go first, so that a namesake without one cannot take another child's record."""
        self._listed = {class_id for _row, classes in rows for class_id in classes}
        found: list[Pupil | None] = [None] * len(rows)
        for way in (self._same_id, self._same_name_in_class, self._same_name_elsewhere):
            for place, (row, classes) in enumerate(rows):
                if found[place] is None and (pupil := next(way(row, classes), None)):
                    found[place] = pupil
                    self._claimed.setdefault(pupil.pk, set()).update(classes)
        return found

    def _same_id(self, row: Listed, classes: Collection[int]) -> Iterator[Pupil]:
        """Two lists may both number their rows from 1, and a teacher could type any id.

        So under another name, an id counts only when two other things speak for it.
        """
        for kind, value in _ids(row):
            holders = self._by_id.get((kind, value), [])
            holders = [each for each in holders if kind == "source_id" or not _clash(row, each)]
            yield from (each for each in holders if _words(each) == _words(row))
            for pupil in (each for each in holders if each.pk not in self._claimed):
                backing = (
                    not _ROW_NUMBER.fullmatch(value),
                    not set(_words(pupil)).isdisjoint(_words(row)),
                    not self._ever[pupil.pk].isdisjoint(classes),
                    self._whole_school,
                )
                if sum(backing) >= 2:
                    yield pupil

    def _same_name_in_class(self, row: Listed, classes: Collection[int]) -> Iterator[Pupil]:
        """Two rows with one name in one class are two children."""
        for class_id in classes:
            same = self._in_class.get((class_id, _words(row)), [])
            for pupil in sorted(same, key=lambda each: each.pk not in self.enrolled[class_id]):
                if not _clash(row, pupil) and class_id not in self._claimed.get(pupil.pk, ()):
                    yield pupil

    def _same_name_elsewhere(self, row: Listed, classes: Collection[int]) -> Iterator[Pupil]:
        free = (
            each
            for each in self._by_name.get(_words(row), [])
            if not (each.pk in self._claimed or each.archived_on or _clash(row, each))
        )
        for pupil in free:
            # Their own class is in the file and does not list them, so they have moved.
            moved = self.classes_of[pupil.pk] <= self._listed
            if not self._ever[pupil.pk] or (self._whole_school and (moved or not row.classes)):
                yield pupil


def _ids(person: Listed | Pupil) -> list[tuple[str, str]]:
    return [(kind, value) for kind in IDS if (value := getattr(person, kind))]


def _clash(row: Listed, pupil: Pupil) -> bool:
    return bool(row.source_id and pupil.source_id and row.source_id != pupil.source_id)
