"""The desk: threads that do a lesson's slower database work, away from the process that plays.

They save screens' changes, seat latecomers, read snapshots, check staff, and start each step of a
child's practice. Moves never need them.

Under `serve` the threads are in the pages process, and jobs reach them over a private socket, the
link. Under another ASGI server there is no link, and the threads are in this process.
"""

import asyncio
import logging
import pickle
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import OperationalError

from competitions.live.database import guarded

logger = logging.getLogger(__name__)

T = TypeVar("T")

_NEWS = 0
"""Sent in place of a job's number, with the id of a lesson that has changed."""
_pools = {False: ThreadPoolExecutor(4, "desk"), True: ThreadPoolExecutor(2, "desk-quick")}
"""Thread pools, by whether a job is quick. Quick jobs never queue behind one that awaits a lock."""


class _Link:
    """One end of the link.

    It sends pickled (number, content) pairs from a thread, without blocking.
    """

    def __init__(self, connection: Connection) -> None:
        self.open = True
        self._connection = connection
        self._sender = ThreadPoolExecutor(1, "desk-sender")
        Thread(target=self._read, name="desk-reader", daemon=True).start()

    def send(self, number: int, content: object) -> None:
        self._sender.submit(self._write, pickle.dumps((number, content)))

    def _write(self, data: bytes) -> None:
        # If the other end has gone, the reader is about to find that out.
        with suppress(OSError):
            self._connection.send_bytes(data)

    def _read(self) -> None:
        try:
            with suppress(EOFError, OSError):
                while True:
                    self._hear(*self._connection.recv())
        finally:
            self.open = False
            self._sender.submit(self._connection.close)
            self._lost()

    def _hear(self, number: int, content: Any) -> None:
        raise NotImplementedError

    def _lost(self) -> None:
        pass


class _ToTheDesk(_Link):
    def __init__(self, connection: Connection, hear: Callable[[int], object]) -> None:
        self._hear_news = hear
        self._numbers = count(1)
        self._unanswered: dict[int, Future[Any]] = {}
        super().__init__(connection)

    def submit(self, job: Callable[[], T], quick: bool) -> Future[T]:
        number, answer = next(self._numbers), Future[T]()
        answer.set_running_or_notify_cancel()
        self._unanswered[number] = answer
        self.send(number, (job, quick))
        if not self.open:
            self._lost()
        return answer

    def _hear(self, number: int, content: Any) -> None:
        if number == _NEWS:
            self._hear_news(content)
        elif isinstance(content, Exception):
            self._unanswered.pop(number).set_exception(content)
        else:
            self._unanswered.pop(number).set_result(content)

    def _lost(self) -> None:
        """Fails each unanswered job as if the database were down, so that its caller retries."""
        with suppress(KeyError):
            while True:
                _number, answer = self._unanswered.popitem()
                answer.set_exception(OperationalError("the pages process has stopped"))


class _ToPlay(_Link):
    def _hear(self, number: int, content: Any) -> None:
        job, quick = content
        _pools[quick].submit(self._do, number, job)

    def _do(self, number: int, job: Callable[[], object]) -> None:
        try:
            self.send(number, guarded(job))
        except DatabaseError as error:
            self.send(number, OperationalError(str(error)))
        except Exception as error:
            logger.exception("A lesson's work at the desk met a fault")
            self.send(number, RuntimeError(f"{type(error).__name__} at the desk"))


_link: _Link | None = None


async def ask(job: Callable[[], T], quick: bool = False) -> T:
    """Runs a job at the desk. The job and its result must be picklable.

    A job opens its own transactions. A `quick` one only reads, and does not queue behind the
    others.
    """
    if isinstance(_link, _ToTheDesk):
        return await asyncio.wrap_future(_link.submit(job, quick))
    return await asyncio.wrap_future(_pools[quick].submit(guarded, job))


def use(connection: Connection, hear: Callable[[int], object]) -> None:
    """Call in the play process. `hear` gets the id of each changed lesson, on the link's thread."""
    global _link
    _link = _ToTheDesk(connection, hear)


def serve(connection: Connection) -> None:
    """Call in the pages process, to run the jobs that come over the link."""
    global _link
    _link = _ToPlay(connection)


def tell_play(lesson_id: int) -> None:
    if isinstance(_link, _ToPlay):
        _link.send(_NEWS, lesson_id)


def is_cut_off() -> bool:
    """Whether the process at the other end of the link has stopped."""
    return _link is not None and not _link.open
