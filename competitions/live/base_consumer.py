"""The base of every socket: a cap on connections, and limits on messages' size and rate."""

import asyncio
import logging
import time
from typing import Any

import msgspec
from channels.consumer import AsyncConsumer
from channels.exceptions import StopConsumer
from django.conf import settings
from django.db import Error as DatabaseError

from competitions.live.protocol import (
    BURST,
    LARGEST_MESSAGE_BYTES,
    MESSAGES_A_SECOND,
    Pong,
    Request,
    decode,
)
from competitions.live.screen import Screen
from games.views import Message

logger = logging.getLogger(__name__)

SPARE_SOCKETS = 50
"""Connections kept free, so that a full server can still accept a screen and tell it why."""


class LimitedConsumer(AsyncConsumer):
    screen: Screen
    _allowed: tuple[type, ...] = ()
    """The requests that this screen may make."""
    _counted = False
    _connections = 0
    """How many sockets in this process count against the cap."""

    async def _connect(self, scope: dict[str, Any], write: Any) -> None:
        raise NotImplementedError

    async def _hear(self, request: Pong | Request) -> None:
        """Handles a message that is well formed, allowed, and within the limits."""
        raise NotImplementedError

    def _leave(self) -> None:
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task for each message, and a Redis channel per socket."""
        self.scope, self.base_send, self._send = scope, send, send
        self._credit, self._credited = float(BURST), time.monotonic()
        try:
            # In a task of its own, so that no message has to pass through every middleware's frame.
            await asyncio.create_task(self._listen(receive))
        except StopConsumer:
            pass
        except DatabaseError as error:
            logger.warning("A socket was closed, since it could not be checked: %s", error)
            # Closed without a `bye`, so the screen reconnects and is checked again.
            await send({"type": "websocket.close", "code": 1000})
        finally:
            LimitedConsumer._connections -= self._counted
            self._leave()

    async def _listen(self, receive: Any) -> None:
        while True:
            await self.dispatch(await receive())

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Replaces Channels' `dispatch`, which waits for a thread that any slow query can block."""
        if message["type"] == "websocket.connect":
            await self._connect(dict(self.scope), message.get("write"))
        elif message["type"] == "websocket.receive":
            if self._counted and self.screen.open:
                await self._receive(message.get("text"))
        else:
            raise StopConsumer

    async def _count_connection(self) -> bool:
        """Counts this socket against the cap. If the server is full, closes it and gives False."""
        if LimitedConsumer._connections >= settings.MOST_SOCKETS - SPARE_SOCKETS:
            logger.warning("A screen was refused: this system has room for %s", self._connections)
            await self.screen.close("full")
        else:
            LimitedConsumer._connections += 1
            self._counted = True
        return self._counted

    async def _receive(self, text: str | None) -> None:
        """Rate-limits with a token bucket.

        A screen that keeps sending when it is empty is closed.
        """
        screen = self.screen
        screen.heard = now = time.monotonic()
        self._credit = min(BURST, self._credit + (now - self._credited) * MESSAGES_A_SECOND) - 1
        self._credited = now
        if self._credit < -BURST:
            return await screen.close()
        if text is not None and len(text.encode()) > LARGEST_MESSAGE_BYTES:
            return await screen.refuse(None, Message("refused.too-big"))
        try:
            request = decode(text or "")
        except (msgspec.DecodeError, RecursionError):
            return await screen.refuse(None, Message("refused.malformed"))

        if isinstance(request, Pong):
            if not screen.answered(request.id):
                return None
        elif self._credit < 0:
            return await screen.refuse(request.key, Message("refused.too-fast"), retry=True)
        elif not isinstance(request, self._allowed):
            return await screen.refuse(request.key, Message("refused.not-allowed"))
        return await self._hear(request)
