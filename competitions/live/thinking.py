"""A thread for searches, so that one table's bots or deals hold up no other table."""

import asyncio
import sys
from collections.abc import Callable
from functools import cache
from itertools import count
from queue import PriorityQueue
from threading import Thread
from typing import Any, TypeVar

from competitions.live.thread_results import settle_soon

T = TypeVar("T")

_jobs: PriorityQueue[tuple[bool, int, Callable[[], Any], asyncio.Future[Any]]] = PriorityQueue()
_arrivals = count()
# The event loop releases the GIL at every socket write, and waits up to this long to get it back.
sys.setswitchinterval(0.0002)


async def think(job: Callable[[], T], *, long: bool = False) -> T:
    """Short jobs go first, so that no answer waits for a whole school's deals."""
    _start_thread()
    done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _jobs.put((long, next(_arrivals), job, done))
    return await done


@cache
def _start_thread() -> None:
    """One thread is enough: more would only compete with the event loop for the GIL."""
    Thread(target=_think_for_ever, name="live-thinker", daemon=True).start()


def _think_for_ever() -> None:
    while True:
        _long, _arrival, job, done = _jobs.get()
        try:
            result = job()
        except Exception as error:
            result = error
        settle_soon([(done, result)])
