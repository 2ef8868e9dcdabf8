"""Keeping a restore and a running server apart, and two servers.

SQLite's file locks do it on every platform, and go with their process however it dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError


class Busy(CommandError):
    """Another process has the lock."""


@contextmanager
def _locked(name: str, statements: str, refusal: str, seconds: int = 1) -> Iterator[None]:
    path = Path(settings.DATA_DIR) / f"{name}.lock"
    with closing(sqlite3.connect(path, timeout=seconds, isolation_level=None)) as lock:
        try:
            lock.executescript(statements)
        except sqlite3.OperationalError as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise (Busy(refusal) if busy else CommandError(f"{path}: {error}")) from None
        yield


def using_the_data() -> AbstractContextManager[None]:
    return _locked(
        "in-use", "BEGIN; SELECT * FROM sqlite_master", "a backup is being restored; wait for it"
    )


def replacing_the_data() -> AbstractContextManager[None]:
    return _locked(
        "in-use", "BEGIN EXCLUSIVE", "oyclass is running on this data folder; stop it first"
    )


def serving_alone() -> AbstractContextManager[None]:
    """Two servers on SQLite would each run their own copy of a lesson, and its jobs."""
    refusal = "oyclass is already running on this data folder; use that one, or stop it first"
    return _locked("serving", "BEGIN EXCLUSIVE", refusal)


def starting_up() -> AbstractContextManager[None]:
    """Processes that start together take turns to migrate and to collect the static files."""
    return _locked("starting", "BEGIN EXCLUSIVE", "another oyclass is still starting", 3600)
