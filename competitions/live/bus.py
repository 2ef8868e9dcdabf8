"""Telling other servers, through Redis, to read a lesson or a match's log again.

This only saves time: `rooms.watch` polls the database, and finds any lost news within a second or
two.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Thread
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

logger = logging.getLogger(__name__)

PROCESS = secrets.token_hex(8)
GROUP = "lessons"
PATIENCE_SECONDS = 2
MOST_UNSENT = 1000

Hear = Callable[[int, int, int], object]
"""Takes a lesson's id, and a match's id and latest `seq`.

Both are 0 if the lesson itself changed.
"""


class _Bus:
    """Runs on its own thread and event loop, so that play never waits for Redis."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._layer: Any = get_channel_layer()
        self._unsent: asyncio.Queue[tuple[int, int, int]] = asyncio.Queue(MOST_UNSENT)
        Thread(target=self.loop.run_until_complete, args=[self._send()], daemon=True).start()

    def put(self, news: tuple[int, int, int]) -> None:
        with suppress(asyncio.QueueFull):
            self._unsent.put_nowait(news)

    async def _send(self) -> None:
        while True:
            news = [await self._unsent.get()]
            news += [self._unsent.get_nowait() for _ in range(self._unsent.qsize())]
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._layer.group_send(GROUP, {"from": PROCESS, "news": news})
            except Exception as error:
                logger.warning("Redis could not be reached: %s", error)
                await asyncio.sleep(1)

    async def listen(self, hear: Hear) -> None:
        while True:
            try:
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
                while True:
                    message = await self._layer.receive(channel)
                    for news in message["news"] if message["from"] != PROCESS else ():
                        hear(*news)
            except Exception as error:
                logger.warning("Redis could not be reached: %s", error)
                await asyncio.sleep(PATIENCE_SECONDS)


_bus = cache(_Bus)


def publish(lesson_id: int, match_id: int = 0, seq: int = 0) -> None:
    """Safe to call from any thread. Without Redis it does nothing."""
    if settings.REDIS_URL:
        _bus().loop.call_soon_threadsafe(_bus().put, (lesson_id, match_id, seq))


def listen(hear: Hear) -> None:
    """`hear` is called on the bus's thread."""
    if settings.REDIS_URL:
        asyncio.run_coroutine_threadsafe(_bus().listen(hear), _bus().loop)
