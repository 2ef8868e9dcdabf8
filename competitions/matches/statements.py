"""Plain SQL for the few statements that every move and every match's end make.

The ORM takes ten times as long.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import chain
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Model

Row = tuple[Any, ...]
Execute = Callable[[str, Sequence[Any]], object]
_AT_ONCE = 500


def execute(statement: str, values: Sequence[Any]) -> int:
    """Returns the number of rows that it changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


def select(statement: str, values: Sequence[Any]) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def naming(*models: type[Model]) -> Callable[[str], str]:
    """A function that fills in these models' tables, each written as in `{seat}`."""
    tables = {model.__name__.lower(): model._meta.db_table for model in models}
    return lambda statement: statement.format_map(tables)


def marks(values: Collection[object]) -> str:
    """`(%s, %s, ...)`, with a placeholder for each value, to follow `IN` or `VALUES`."""
    return f"({', '.join(['%s'] * len(values))})"


def as_stored(at: datetime) -> str:
    """A time as Django stores it. On SQLite times are compared as text, and have no zone."""
    text = at.astimezone(UTC).isoformat(" ")
    return text.removesuffix("+00:00") if _is_sqlite() else text


@cache
def _is_sqlite() -> bool:
    return str(settings.DATABASES["default"]["ENGINE"]).endswith("sqlite3")


class Inserter:
    """Multi-row INSERTs of values that need no converting.

    Name every column but the primary key.
    """

    def __init__(self, model: type[Model], *names: str) -> None:
        columns = {f.name: f.column for f in model._meta.concrete_fields if not f.primary_key}
        assert sorted(names) == sorted(columns)
        listed = ", ".join(f'"{columns[name]}"' for name in names)
        self._start = f"INSERT INTO {model._meta.db_table} ({listed}) VALUES "
        self._marks = marks(names)

    def insert(self, rows: Sequence[Row], execute: Execute = execute) -> None:
        for first in range(0, len(rows), _AT_ONCE):
            some = rows[first : first + _AT_ONCE]
            execute(self._start + ", ".join([self._marks] * len(some)), [*chain(*some)])
