"""A cell of a spreadsheet."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime

Cell = str | int | float | date | datetime | None
Rows = Iterable[Sequence[Cell]]


class Datelike(str):
    """Text such as "3/4" or "3 - 4", which a spreadsheet would open from a CSV file as a date."""

    __slots__ = ()


class Id(str):
    """Text that another system must match letter for letter, such as "-Kx9a"."""

    __slots__ = ()
