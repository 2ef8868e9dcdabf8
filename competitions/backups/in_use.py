"""Keeping a restore and a running server apart.

SQLite's file locks do it on every platform, and go with their process however it dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def _locked(statements: str, refusal: str) -> Iterator[None]:
    path = Path(settings.DATA_DIR) / "in-use.lock"
    with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as lock:
        try:
            lock.executescript(statements)
        except sqlite3.OperationalError as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise CommandError(refusal if busy else f"{path}: {error}") from None
        yield


def using_the_data() -> AbstractContextManager[None]:
    return _locked("BEGIN; SELECT * FROM sqlite_master", "a backup is being restored; wait for it")


def replacing_the_data() -> AbstractContextManager[None]:
    return _locked("BEGIN EXCLUSIVE", "oyclass is running on this data folder; stop it first")
