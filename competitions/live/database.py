"""The database, kept off the event loop: one writer thread for all lessons, and some readers.

The writer commits whatever has queued up in one transaction, so a hundred tables wait for the
disk once rather than a hundred times.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from django.db import Error, connection, transaction

T = TypeVar("T")
Job = tuple[Callable[[], Any], Future[Any]]

LARGEST_GROUP = 200

_jobs: SimpleQueue[Job] = SimpleQueue()
_writer = ThreadPoolExecutor(1, "live-writer")
_readers = ThreadPoolExecutor(2, "live-reader")


async def write(job: Callable[[], T]) -> T:
    """Returns once the job is committed. It may run twice, so it must change only the database."""
    done: Future[T] = Future()
    done.set_running_or_notify_cancel()
    _jobs.put((job, done))
    _writer.submit(_commit_group)
    return await asyncio.wrap_future(done)


async def read(job: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_readers.submit(_guarded, job))


def _commit_group() -> None:
    group: list[Job] = []
    with suppress(Empty):
        while len(group) < LARGEST_GROUP:
            group.append(_jobs.get_nowait())
    if group:
        _commit(group)


def _commit(group: list[Job]) -> None:
    try:
        results = _guarded(transaction.atomic()(lambda: [job() for job, _ in group]))
    except Exception as error:
        if len(group) == 1:
            group[0][1].set_exception(error)
        else:
            # One bad job must not fail its neighbours.
            for each in group:
                _commit([each])
    else:
        for (_, done), result in zip(group, results, strict=True):
            done.set_result(result)


def _guarded(job: Callable[[], T]) -> T:
    """These threads keep their connections open, and drop one only when it has failed."""
    try:
        return job()
    except Error:
        connection.close()
        raise
