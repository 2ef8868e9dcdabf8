"""A thread for searches, so that one table's bots or deals hold up no other table."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# One is enough: more would only take more turns at the interpreter from the event loop.
_thinker = ThreadPoolExecutor(1, "live-thinker")
# The loop gives the interpreter up at every socket write, and waits this long to have it back.
sys.setswitchinterval(0.0002)


async def think(job: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_thinker.submit(job))
