"""The database, kept off the event loop: one writer thread for all lessons, and some readers.

The writer commits whatever has queued up in one transaction, so a hundred tables wait for the
disk once rather than a hundred times.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection

from competitions.live.thread_results import settle_soon
from competitions.live.transactions import Transactions
from competitions.matches.log import PreparedEntries, write_prepared

T = TypeVar("T")
Job = tuple[PreparedEntries | Callable[[], Any], asyncio.Future[Any]]

LARGEST_GROUP = 500
LARGEST_SLOW_GROUP = 8
"""The most slow jobs, such as ending a match, in one transaction. Moves go between such groups."""
GAP_SHARE, LONGEST_GAP = 0.5, 0.02
"""After a commit the writer rests for this share of its duration, up to this many seconds.

SQLite has no queue for its write lock, so on a slow disk other processes would never get it.
"""
CHECKPOINT_SECONDS = 2

_jobs: SimpleQueue[list[Job]] = SimpleQueue()
_gathered: dict[asyncio.AbstractEventLoop, list[Job]] = {}
_written = Event()
_readers = ThreadPoolExecutor(2, "live-reader")
_quick_reader = ThreadPoolExecutor(1, "live-quick-reader")


async def write(job: Callable[[], T]) -> T:
    """Returns once the job is committed. It may run twice, so it must change only the database."""
    result: T = await _queued(job)
    return result


async def log(page: PreparedEntries) -> None:
    """Returns once the entries are committed."""
    await _queued(page)


async def read(job: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_readers.submit(guarded, job))


async def read_quickly(job: Callable[[], T]) -> T:
    """For a read that a move waits for. Its own thread never queues behind a slow replay."""
    return await asyncio.wrap_future(_quick_reader.submit(guarded, job))


def _queued(job: PreparedEntries | Callable[[], Any]) -> asyncio.Future[Any]:
    """Queues a job. Those from one iteration of the event loop reach the writer together."""
    _start_threads()
    loop = asyncio.get_running_loop()
    if loop not in _gathered:
        _gathered[loop] = []
        loop.call_soon(lambda: _jobs.put(_gathered.pop(loop)))
    done = loop.create_future()
    _gathered[loop].append((job, done))
    return done


@cache
def _start_threads() -> None:
    Thread(target=_write_for_ever, name="live-writer", daemon=True).start()
    if connection.vendor == "sqlite":
        Thread(target=_checkpoint_for_ever, name="live-checkpoints", daemon=True).start()


def _write_for_ever() -> None:
    transactions = Transactions()
    slow: deque[Job] = deque()
    share, gap_ends = GAP_SHARE if connection.vendor == "sqlite" else 0, 0.0
    while True:
        arrived = [] if slow else _jobs.get()
        if (gap := gap_ends - time.perf_counter()) > 0:
            time.sleep(gap)
        began = time.perf_counter()
        while len(arrived) < LARGEST_GROUP and not _jobs.empty():
            arrived += _jobs.get()
        slow.extend(each for each in arrived if not _is_quick(each[0]))
        # Plain moves go first and by themselves, since anything else takes far longer.
        if moves := [each for each in arrived if _is_quick(each[0])]:
            _commit(moves, partial(_write_moves, transactions))
        if some := [slow.popleft() for _ in range(min(len(slow), LARGEST_SLOW_GROUP))]:
            _commit(some, partial(_write_anything, transactions))
        ended = time.perf_counter()
        gap_ends = ended + min((ended - began) * share, LONGEST_GAP)
        if not _written.is_set():
            _written.set()


def _is_quick(job: object) -> bool:
    return isinstance(job, PreparedEntries) and not (job.outcome or job.revisions)


def _write_moves(transactions: Transactions, prepared: list[Any]) -> list[Any]:
    transactions.write_moves(prepared)
    return [None] * len(prepared)


def _write_anything(transactions: Transactions, jobs: list[Any]) -> list[Any]:
    with transactions.atomic():
        write_prepared([job for job in jobs if isinstance(job, PreparedEntries)])
        return [None if isinstance(job, PreparedEntries) else job() for job in jobs]


def _commit(group: list[Job], run: Callable[[list[Any]], list[Any]]) -> None:
    try:
        results = guarded(partial(run, [job for job, _done in group]))
    except Exception as error:
        if len(group) > 1 and not isinstance(error, OperationalError | InterfaceError):
            # Retry each half, so that one bad job does not fail the rest of its group.
            middle = len(group) // 2
            _commit(group[:middle], run)
            _commit(group[middle:], run)
            return
        results = [error] * len(group)
    settle_soon([(done, result) for (_job, done), result in zip(group, results, strict=True)])


def _checkpoint_for_ever() -> None:
    """Copies SQLite's write-ahead log into the database, so that the writer finds it done."""

    def checkpoint() -> None:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")

    while _written.wait():
        time.sleep(CHECKPOINT_SECONDS)
        _written.clear()
        with suppress(Error):
            guarded(checkpoint)


def guarded(job: Callable[[], T]) -> T:
    """Runs a job on the thread's long-lived connection, which is closed only if it fails."""
    try:
        return job()
    except (OperationalError, InterfaceError):
        with suppress(Error):
            connection.close()
        raise
