"""Merges pupils who are on two lists, such as the whole school's sheet and their class's."""

from collections import defaultdict
from dataclasses import replace
from enum import IntEnum

from competitions.roster_files.listed import Listed
from competitions.roster_files.names import name_words
from competitions.roster_files.pupils import PupilRow

_LEAST_REPEATS = 3
"""With fewer repeats than this, they may be different children with the same names."""
_DETAILS = ("source_id", "grade", "year", "login", "canvas_id", "national_id")

Places = dict[tuple[str, ...], list[int]]
"""By name, the indexes of a list's rows."""


class _Fit(IntEnum):
    """How well two rows with the same name match, best first."""

    SAME_ID = 0
    SAME_CLASS = 1
    NAME_ONLY = 2
    OTHER_ID = 3


def without_repeats(lists: list[list[PupilRow]]) -> list[list[PupilRow]]:
    """Merges a list into a longer one that has more than half of its names.

    Two classes may each have a Sam Lee, but they never share most of their names.
    """
    lists = [list(rows) for rows in lists]
    places = [_places(rows) for rows in lists]
    shorter = sorted(range(len(lists)), key=lambda at: -len(lists[at]))
    while shorter:
        whole = shorter.pop(0)
        shared = {at: _shared(places[at], places[whole]) for at in shorter}
        parts = [at for at in shorter if 2 * shared[at] > sum(map(len, places[at].values()))]
        if sum(shared[at] for at in parts) >= _LEAST_REPEATS:
            taken: set[int] = set()
            for at in sorted(parts):
                lists[at] = _fold(lists[at], lists[whole], places[whole], taken)
                shorter.remove(at)
    return lists


def _places(rows: list[PupilRow]) -> Places:
    places = defaultdict(list)
    for at, row in enumerate(rows):
        if not row.objection:
            places[name_words(row.pupil.given, row.pupil.family)].append(at)
    return dict(places)


def _shared(part: Places, whole: Places) -> int:
    return sum(min(len(rows), len(whole.get(name, ()))) for name, rows in part.items())


def _fold(
    part: list[PupilRow], whole: list[PupilRow], places: Places, taken: set[int]
) -> list[PupilRow]:
    """Merges `part` into `whole`, and returns the rest. `taken` has the rows matched so far."""
    free = {name: list(rows) for name, rows in places.items()}
    left = []
    for row in part:
        same = [] if row.objection else free.get(name_words(row.pupil.given, row.pupil.family), [])
        # Twenty is enough for real namesakes, and keeps a list of identical names quick.
        fits = [(_fit(row.pupil, whole[at].pupil), at in taken, at) for at in same[:20]]
        if not fits or (best := min(fits))[0] == _Fit.OTHER_ID:
            left.append(row)
            continue
        at = best[-1]
        same.remove(at)
        taken.add(at)
        whole[at] = _joined(whole[at], row)
    return left


def _fit(pupil: Listed, namesake: Listed) -> _Fit:
    if pupil.source_id and namesake.source_id:
        return _Fit.SAME_ID if pupil.source_id == namesake.source_id else _Fit.OTHER_ID
    return _Fit.NAME_ONLY if set(pupil.classes).isdisjoint(namesake.classes) else _Fit.SAME_CLASS


def _joined(first: PupilRow, second: PupilRow) -> PupilRow:
    details = {name: getattr(first.pupil, name) or getattr(second.pupil, name) for name in _DETAILS}
    classes = tuple(dict.fromkeys(first.pupil.classes + second.pupil.classes))
    return PupilRow(
        replace(first.pupil, classes=classes, **details), "", second.values | first.values
    )
