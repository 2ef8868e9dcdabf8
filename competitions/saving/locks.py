"""One change to a school at a time, across threads and processes.

It is not a transaction, which on SQLite would stop every game for as long as a page took.

POSTs, imports and erasures all take it. It is a lock file on SQLite, and an advisory lock on
PostgreSQL, so a connection pooler must work by session.
"""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

LONGEST_WAIT = 30
"""In seconds. The longest that anything holds the lock is a whole school's import."""
_RETRY_SECONDS = 0.01
_POSTGRESQL_KEY = 0x6F79


class SchoolBusy(Exception):
    """Another change held the lock for longer than `LONGEST_WAIT`."""


def school_lock(school_id: int) -> AbstractContextManager[None]:
    """Hold it from reading a school's rows until the changes made from them are committed.

    Take it before a transaction, never inside one. A thread that has it may take it again, and a
    process that is killed loses it.
    """
    return (_in_a_file if connection.vendor == "sqlite" else _in_postgresql)(school_id)


@cache
def _file_lock(path: Path) -> FileLock:
    """One object for each path, since that is what lets a thread take it twice."""
    return FileLock(path, poll_interval=_RETRY_SECONDS)


@contextmanager
def _in_a_file(school_id: int) -> Iterator[None]:
    lock = _file_lock(Path(settings.DATA_DIR) / "locks" / f"school-{school_id}")
    try:
        held = lock.acquire(LONGEST_WAIT)
    except Timeout:
        raise SchoolBusy from None
    with held:
        yield


@contextmanager
def _in_postgresql(school_id: int) -> Iterator[None]:
    """An advisory lock, which servers on other machines see too."""

    def call(function: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s, %s)", [_POSTGRESQL_KEY, school_id])
            return bool(cursor.fetchone()[0])

    give_up = time.monotonic() + LONGEST_WAIT
    while not call("pg_try_advisory_lock"):
        if time.monotonic() > give_up:
            raise SchoolBusy
        time.sleep(_RETRY_SECONDS)
    try:
        yield
    finally:
        call("pg_advisory_unlock")
