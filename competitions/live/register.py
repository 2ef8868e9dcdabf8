"""A lesson's children by class and by tablet, and the rows that a name picker shows of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from competitions.live.snapshot import Snapshot
from competitions.live.snapshot_children import Child

Row = dict[str, object]

_OWN: Row = {"taken": False, "password": False}
"""Overrides for a child's row on their own tablet, where they are neither taken nor guarded."""


class Register:
    def __init__(self, children: dict[int, Child], asks_passwords: bool) -> None:
        self._children, self._asks_passwords = children, asks_passwords
        self._places = {pupil: place for place, pupil in enumerate(children)}
        self._class_rows: dict[int, dict[int, Row]] = {}
        self._tablets: dict[int | None, list[Child]] = defaultdict(list)
        classes = defaultdict(list)
        for child in children.values():
            classes[child.class_id].append(child)
            self._tablets[child.device].append(child)
        self.classes = dict(classes)
        self.has_passwords = any(child.has_password for child in children.values())
        names = frozenset((pk, theirs[0].group) for pk, theirs in classes.items())
        self.class_names, self.groups = _listed(names)

    @classmethod
    def of(cls, lesson: Snapshot) -> "Register":
        """Cached in the snapshot, so that a tablet which merely connects does not rebuild it."""
        kept: Register | None = lesson.memo.get("register")
        same = kept and kept._children is lesson.children
        if not (kept and same and kept._asks_passwords == lesson.asks_passwords):
            kept = lesson.memo["register"] = cls(lesson.children, lesson.asks_passwords)
        return kept

    def on_tablet(self, device: int) -> Sequence[Child]:
        return self._tablets.get(device, ())

    def everyone(self, device: int) -> list[Row]:
        """For protocol 1, in which a row's `group` is its class's name."""
        rows = self._every_row.copy()
        for child in self.on_tablet(device):
            rows[child.id] = rows[child.id] | _OWN
        return list(rows.values())

    def some(self, device: int, pupils: Iterable[int], group: int | None) -> list[Row]:
        """Picker rows for the class `group`, and rows with only a name for other `pupils`."""
        rows = self._rows_of(group).copy() if group is not None else {}
        for child in self.on_tablet(device):
            if child.id in rows:
                rows[child.id] = rows[child.id] | _OWN
        others = {each for each in pupils if each in self._children and each not in rows}
        for pupil in sorted(others, key=self._places.__getitem__):
            rows[pupil] = named(self._children[pupil]) | {"group": self._children[pupil].class_id}
        return list(rows.values())

    @cached_property
    def _every_row(self) -> dict[int, Row]:
        return {pk: self._pickable(child, child.group) for pk, child in self._children.items()}

    def _rows_of(self, group: int) -> dict[int, Row]:
        if group not in self._class_rows:
            children = self.classes.get(group, ())
            self._class_rows[group] = {child.id: self._pickable(child, group) for child in children}
        return self._class_rows[group]

    def _pickable(self, child: Child, group: int | str) -> Row:
        """A child's row in the name picker of any tablet but their own."""
        return named(child) | {
            "name": child.picked_as or child.name,
            "partners": child.partners,
            "absent": child.absent,
            "group": group,
            "taken": child.device is not None,
            "password": child.has_password and self._asks_passwords,
        }


def named(child: Child) -> Row:
    row: Row = {"id": child.id, "name": child.name, "emoji": child.emoji}
    return row | {"house": child.house} if child.house else row


@lru_cache(maxsize=64)
def _listed(classes: frozenset[tuple[int, str]]) -> tuple[list[tuple[int, str]], list[Row]]:
    """The classes in natural order, with 2B before 10A, as pairs and as a frame's rows.

    The cache returns the same list objects, so frames can be compared by identity.
    """

    def order(each: tuple[int, str]) -> tuple[str, int]:
        pk, name = each
        return re.sub(r"\d+", lambda number: number[0].zfill(8), name.casefold()), pk

    ordered = sorted(classes, key=order)
    return ordered, [{"id": pk, "name": name} for pk, name in ordered]
