"""The writer's transactions. On SQLite it shares one write lock with the other processes."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connections, transaction

from competitions.matches.log import PreparedEntries, write_prepared

POLL_SECONDS = 0.001
"""How often to retry for the lock. SQLite's own wait backs off to 100 ms, and misses short gaps."""
_PRAGMAS = (
    "busy_timeout=0",
    # Each move adds to the indexes beside its own match's and pupils' rows, so many pages are hot.
    "cache_size=-16000",
    # Otherwise each multi-row statement writes its journal to a new temporary file.
    "temp_store=MEMORY",
    # High, so that the checkpoint thread in `database.py` does that work, and not the writer.
    "wal_autocheckpoint=8000",
)


class Transactions:
    """For the writer thread alone, since it changes the settings of that thread's connection."""

    def __init__(self) -> None:
        self._connection = connections[DEFAULT_DB_ALIAS]
        self._sqlite: Any = None
        """The driver's connection, once it has been set up."""

    @contextmanager
    def atomic(self) -> Iterator[None]:
        with ExitStack() as stack:
            self._begin(lambda: stack.enter_context(transaction.atomic()))
            yield

    def write_moves(self, prepared: Sequence[PreparedEntries]) -> None:
        """For entries with no outcome or revision.

        It bypasses Django, which would double the cost.
        """
        if self._connection.vendor != "sqlite":
            with self.atomic():
                return write_prepared(prepared)
        self._begin(lambda: self._sqlite.execute("BEGIN IMMEDIATE"))
        try:
            with self._connection.wrap_database_errors:
                write_prepared(prepared, self._execute)
            self._connection.commit()
        except BaseException:
            self._connection.rollback()
            raise

    def _execute(self, statement: str, values: Sequence[Any]) -> None:
        self._sqlite.execute(_with_question_marks(statement), values)

    def _begin(self, begin: Callable[[], object]) -> None:
        connection = self._connection
        if connection.vendor != "sqlite":
            begin()
            return
        if self._sqlite is None or self._sqlite is not connection.connection:
            with connection.cursor() as cursor:
                for pragma in _PRAGMAS:
                    cursor.execute(f"PRAGMA {pragma}")
            self._sqlite = connection.connection
        give_up = time.monotonic() + connection.settings_dict["OPTIONS"]["timeout"]
        while True:
            try:
                with connection.wrap_database_errors:
                    begin()
                return
            except OperationalError as error:
                if not is_busy(error) or time.monotonic() > give_up:
                    raise
            time.sleep(POLL_SECONDS)


def is_busy(error: DatabaseError) -> bool:
    """Whether SQLite refused because another connection has the write lock."""
    # The low byte of an extended error code is the primary code.
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


@lru_cache(maxsize=128)
def _with_question_marks(statement: str) -> str:
    return statement.replace("%s", "?")
