"""What every socket does: it takes one of the server's seats, and limits its messages."""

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
"""Kept free, so that a screen for which there is no room can be let in and told so."""


class LimitedConsumer(AsyncConsumer):
    screen: Screen
    _allowed: tuple[type, ...] = ()
    """The requests that this screen may make."""
    _has_seat = False
    _seated = 0
    """How many of this process's sockets have been let in."""

    async def _connect(self, scope: dict[str, Any], write: Any) -> None:
        raise NotImplementedError

    async def _hear(self, request: Pong | Request) -> None:
        """It is well formed, allowed, and within the limits."""
        raise NotImplementedError

    def _leave(self) -> None:
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own makes a task for each message, and a Redis channel for each socket."""
        self.scope, self.base_send, self._send = scope, send, send
        self._credit, self._credited = float(BURST), time.monotonic()
        try:
            # In a task of its own, so that no message has to pass through every middleware's frame.
            await asyncio.create_task(self._listen(receive))
        except StopConsumer:
            pass
        except DatabaseError as error:
            logger.warning("A socket was closed, since it could not be checked: %s", error)
            # Who this is cannot be checked just now. With no reason given, it will try again.
            await send({"type": "websocket.close", "code": 1000})
        finally:
            LimitedConsumer._seated -= self._has_seat
            self._leave()

    async def _listen(self, receive: Any) -> None:
        while True:
            await self.dispatch(await receive())

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own hops to one shared thread first, where any slow query holds it up."""
        if message["type"] == "websocket.connect":
            await self._connect(dict(self.scope), message.get("write"))
        elif message["type"] == "websocket.receive":
            if self._has_seat and self.screen.open:
                await self._receive(message.get("text"))
        else:
            raise StopConsumer

    async def _take_seat(self) -> bool:
        """False if there is no room, and then the screen has been told."""
        if LimitedConsumer._seated >= settings.MOST_SOCKETS - SPARE_SOCKETS:
            logger.warning("A screen was refused: this system has room for %s", self._seated)
            await self.screen.close("full")
        else:
            LimitedConsumer._seated += 1
            self._has_seat = True
        return self._has_seat

    async def _receive(self, text: str | None) -> None:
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
