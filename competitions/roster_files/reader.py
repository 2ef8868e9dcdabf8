"""From tables to a roster.

Several tables are either the files of one set, such as OneRoster's, or lists that each stand by
themselves. A file is recognised by its content and its headers, and not by its name.
"""

from collections.abc import Sequence

from msgspec import structs

from competitions.roster_files.budget import Budget
from competitions.roster_files.grid import Grid
from competitions.roster_files.limits import MOST_COLUMNS, MOST_ROWS
from competitions.roster_files.listed import (
    FIELDS,
    Column,
    Listed,
    ListedClass,
    Roster,
    Skipped,
    Unclear,
)
from competitions.roster_files.lists import read_lists
from competitions.roster_files.parts import sort_out
from competitions.roster_files.sets import is_set, read_set
from competitions.roster_files.text import (
    Unreadable,
    encoding_note,
    too_many_columns,
    too_many_rows,
)
from competitions.roster_files.year_groups import by_year

__all__ = ["FIELDS", "Column", "Listed", "ListedClass", "Roster", "Skipped", "Unclear", "read"]


def read(tables: Sequence[Grid], fields: Sequence[str] | None = None, school: str = "") -> Roster:
    """`fields` is a person's choice for each of Roster.columns, and `school` one of its schools."""
    tables = _checked(tables)
    notes = _encoding_notes(tables)
    try:
        parts = sort_out(tables)
        if is_set(parts):
            roster = read_set(parts, school)
        else:
            roster = read_lists(tables, parts, fields, school)
    except Unreadable as error:
        # Mention the assumed encoding: a wrong one can make names and headers unrecognisable.
        error.args = (" ".join([str(error), *notes]),)
        raise
    roster.notes[:0] = notes
    return by_year(roster)


def _encoding_notes(tables: Sequence[Grid]) -> list[str]:
    if not (guessed := [each for each in tables if each.assumed]):
        return []
    names = ", ".join(each.name for each in guessed) + ": " if len(tables) > 1 else ""
    return [names + encoding_note(guessed[0].assumed)]


def _checked(tables: Sequence[Grid]) -> list[Grid]:
    """Checks the limits again, since grids may have come back from the browser."""
    budget, checked = Budget(), []
    budget.spend(files=len(tables))
    for table in tables:
        if len(table.rows) > MOST_ROWS:
            raise too_many_rows()
        widths = [len(cells) for _line, cells in table.rows]
        if max(widths, default=0) > MOST_COLUMNS:
            raise too_many_columns()
        budget.spend(cells=sum(widths))
        rows = [(line, cells) for line, cells in table.rows if any(cells)]
        checked.append(structs.replace(table, rows=rows))
    return checked
