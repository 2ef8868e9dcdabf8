"""Who is in which class, by the enrolment files of a set."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils import timezone

from competitions.roster_files.layout import Layout
from competitions.roster_files.pupils import plain_id
from competitions.roster_files.row_status import not_a_pupil, not_in_force

_ISO_DATE = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)")
_LOCAL_DATE = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")


class Ids:
    """Looks up ids, even if a spreadsheet dropped their leading zeros in one file of the set."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._exact = set(ids)
        self._loose: dict[str, str] = {}
        for each in self._exact:
            key = each.lstrip("0").casefold()
            self._loose[key] = "" if key in self._loose else each

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, str) and bool(self.find(cell))

    def find(self, cell: str) -> str:
        if cell in self._exact or not cell:
            return cell
        cell = plain_id(cell)
        return cell if cell in self._exact else self._loose.get(cell.lstrip("0").casefold(), "")


@dataclass
class Enrolments:
    classes: dict[str, dict[str, bool]] = field(default_factory=lambda: defaultdict(dict))
    """For each person, the ids of their classes, and whether they are still in each."""
    roles: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    strangers: int = 0
    """How many rows are for somebody who is in no file."""


def read_enrolments(layouts: list[Layout], people: Ids) -> Enrolments:
    found, today = Enrolments(), timezone.localdate().timetuple()[:3]
    ended: dict[str, bool] = {}
    for layout in layouts:
        for _line, values in layout.records():
            cell, key, role = values.get("person"), values.get("class"), values.get("role", "")
            if not (cell and key) or cell == layout.title("person"):
                continue
            person = people.find(cell)
            if person and "role" in layout.fields:
                found.roles[person].append(role)
            if not_a_pupil(role) or not_in_force(values):
                continue
            if not person:
                found.strangers += 1
                continue
            if (end := values.get("end", "")) not in ended:
                ended[end] = _latest_reading(end) < today
            theirs, key = found.classes[person], plain_id(key)
            theirs[key] = theirs.get(key, False) or not ended[end]
    return found


def _latest_reading(date: str) -> tuple[int, ...]:
    """The later reading of a date, so 01/02/2030 is past only when both of its readings are."""
    if iso := _ISO_DATE.match(date):
        return tuple(map(int, iso.groups()))
    if local := _LOCAL_DATE.match(date):
        first, second, year = map(int, local.groups())
        readings = ((year, first, second), (year, second, first))
        return max((each for each in readings if each[1] <= 12), default=(9999,))
    return (9999,)
