"""Locks that keep a restore and a running server apart, and two servers.

filelock's read-write lock is an SQLite transaction on the lock file. So it works on every system,
is released however its process dies, and is the same lock that a version 1 server holds.
A forked child does not hold its parent's locks, and must not ask for one that the parent held.

The locks are files in the data folder, so a restore cannot see a server on another machine.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from filelock import ReadWriteLock, Timeout

# In a folder that other accounts can write to, filelock opens its file through a private hard link.
_WHERE_LOCKS_WORK = (
    "The data folder must be writable, and on an ordinary disk. "
    "If it is on a FAT or exFAT drive, such as a memory stick, copy it to the computer."
)


class Busy(CommandError):
    """Another process has the lock."""


@contextmanager
def _locked(name: str, refusal: str, *, shared: bool = False, seconds: int = 1) -> Iterator[None]:
    path = Path(settings.DATA_DIR) / f"{name}.lock"
    with ExitStack() as held:
        try:
            lock = ReadWriteLock(path, seconds, is_singleton=False)
            held.enter_context(lock.read_lock() if shared else lock.write_lock())
        except Timeout:
            raise Busy(refusal) from None
        except OSError as error:
            raise CommandError(f"{path}: {error}. {_WHERE_LOCKS_WORK}") from None
        except (ValueError, sqlite3.Error) as error:
            raise CommandError(f"{path}: {error}") from None
        yield


def using_the_data() -> AbstractContextManager[None]:
    return _locked("in-use", "a backup is being restored; wait for it", shared=True)


def replacing_the_data() -> AbstractContextManager[None]:
    return _locked("in-use", "oyclass is running on this data folder; stop it first")


def serving_alone() -> AbstractContextManager[None]:
    """Two servers on SQLite would each run their own copy of a lesson, and its jobs."""
    refusal = "oyclass is already running on this data folder; use that one, or stop it first"
    return _locked("serving", refusal)


def starting_up() -> AbstractContextManager[None]:
    """Processes that start together take turns to migrate and to collect the static files."""
    return _locked("starting", "another oyclass is still starting", seconds=3600)
