"""Waking a table's task when it has input, or at its next deadline."""

import asyncio
from functools import lru_cache

GATHER_SECONDS = 0.016
"""The shortest time between two wakings, about one screen refresh.

Tables that wake together share a commit, so a busy school makes far fewer. In a quiet school a move
seldom has to wait.
"""
SAME_SECONDS = 0.002


class _Waker:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._waiting: list[asyncio.Future[None]] = []
        self._next = 0.0

    def add(self, waiter: asyncio.Future[None]) -> None:
        if not self._waiting:
            self._loop.call_later(self._next - self._loop.time(), self._wake)
        self._waiting.append(waiter)

    def _wake(self) -> None:
        waiting, self._waiting = self._waiting, []
        self._next = self._loop.time() + GATHER_SECONDS
        for waiter in waiting:
            if not waiter.done():
                waiter.set_result(None)


_waker_of = lru_cache(maxsize=1)(_Waker)


class Alarm:
    """One task's wake-up call. Its timer is reused while the deadline stays the same."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waker = _waker_of(self._loop)
        self._rung = False
        self._waiter: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._due = 0.0

    def ring(self) -> None:
        self._rung = True
        if self._waiter:
            self._waker.add(self._waiter)
            self._waiter = None

    async def wait(self, seconds: float | None) -> None:
        """Until `ring` is called or `seconds` pass. A ring since the last wait also counts."""
        waiter = self._waiter = self._loop.create_future()
        if self._rung:
            self.ring()
        else:
            self.set(seconds)
        await waiter
        self._rung = False

    def set(self, seconds: float | None) -> None:
        due = 0.0 if seconds is None else self._loop.time() + seconds
        if self._timer and abs(due - self._due) > SAME_SECONDS:
            self._timer.cancel()
            self._timer = None
        if self._timer is None and seconds is not None:
            self._timer, self._due = self._loop.call_later(seconds, self._go_off), due

    def _go_off(self) -> None:
        self._timer = None
        self.ring()
