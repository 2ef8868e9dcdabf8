"""Detects an "ID" column that only numbers the rows, and so would name other children next term."""

from dataclasses import replace

from competitions.roster_files.headers import fold
from competitions.roster_files.layout import Layout
from competitions.roster_files.pupils import plain_id

_FEWEST_ROWS = 3
# Ids under these headers are real however small they are, and gradebooks need them back.
_SYSTEM_KEYS = {"sourcedid", "sisuserid", "sisid", "personid", "idnumber", "externkey"}


def numbers_its_rows(layout: Layout) -> bool:
    """Whether the ids count up from 1, perhaps starting again for each class."""
    if "id" not in layout.fields or fold(layout.title("id")) in _SYSTEM_KEYS:
        return False
    named: set[tuple[int, str]] = set()
    last = 0
    for _line, values in layout.records():
        name = " ".join(values.get(each, "") for each in ("given", "family", "whole"))
        text = plain_id(values.get("id", "")).rstrip(".)")
        if not (name.strip() and text) or text == layout.title("id"):
            continue
        if not (text.isdecimal() and len(text) < 7) or int(text) not in (last + 1, 1):
            return False
        last = int(text)
        # A number that recurs with the same name is a real id.
        if (last, name) in named:
            return False
        named.add((last, name))
    return len({number for number, _name in named}) > 1 and len(named) >= _FEWEST_ROWS


def without_ids(layout: Layout) -> Layout:
    return replace(layout, fields={name: at for name, at in layout.fields.items() if name != "id"})
