"""The latest state of each account, card and link, kept beside the database.

A restore does not roll it back, and it survives a damaged database. It is a small SQLite file of
its own, so that several processes can write to it and a crash cannot corrupt it.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings

from competitions.disk import SQLITE_PRAGMAS

ACCESS_LEDGER = "access-ledger.sqlite3"
_TABLE = "CREATE TABLE IF NOT EXISTS facts (key TEXT PRIMARY KEY, value TEXT, at REAL)"
_WRITE = """
    INSERT INTO facts VALUES (:key, :value, :at)
    ON CONFLICT (key) DO UPDATE SET value = :value, at = max(at, :at)
    WHERE value != :value AND (:at >= at OR :is_latest)
"""


def access_ledger_path() -> Path:
    return Path(settings.DATA_DIR) / ACCESS_LEDGER


@contextmanager
def _locked() -> Iterator[sqlite3.Connection]:
    path = access_ledger_path()
    if not path.exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path, timeout=20, isolation_level=None)) as ledger:
        ledger.executescript(f"{SQLITE_PRAGMAS}; BEGIN IMMEDIATE; {_TABLE}")
        yield ledger
        ledger.execute("COMMIT")


def facts_since(instant: datetime) -> dict[str, Any]:
    with _locked() as ledger:
        rows = ledger.execute("SELECT key, value FROM facts WHERE at > ?", [instant.timestamp()])
        return {key: json.loads(value) for key, value in rows}


def write_facts(
    read: Callable[[], Mapping[str, Any]], at: datetime, is_latest: bool = False
) -> None:
    """Stores changed facts, unless the ledger's are newer than `at`. `is_latest` skips that test.

    `read` is called under the ledger's lock, so a slow writer cannot store an older state last.
    """
    when = {"at": at.timestamp(), "is_latest": is_latest}
    with _locked() as ledger:
        rows = ({"key": key, "value": json.dumps(value), **when} for key, value in read().items())
        ledger.executemany(_WRITE, rows)
