"""One connected tablet, projector or teacher's page, and the heartbeat that watches it."""

import time
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from statistics import median
from typing import Any

import msgspec

from competitions.live.protocol import Role
from games.flow.timing import MOST_ALLOWANCE_MS
from games.views import Message

PING_SECONDS = 3
SILENCE_SECONDS = 8
"""A sleeping iPad leaves a socket that looks open, and Daphne takes 50 s to notice."""
PAINT_MS = 50

_encode = msgspec.json.Encoder().encode


class Screen:
    def __init__(
        self, role: Role, device: int | None, send: Callable[[dict[str, Any]], Awaitable[None]]
    ) -> None:
        self.role = role
        self.device = device
        self.open = True
        self.heard = time.monotonic()
        self.shown: dict[object, object] = {}
        """What it was last sent, by subject, so that nothing is sent twice."""
        self._send = send
        self._pings: dict[int, float] = {}
        self._last_ping = (0, 0.0)
        self._round_trips: deque[float] = deque(maxlen=5)

    @property
    def allowance(self) -> int:
        """How much of a move's time may be put down to the network."""
        round_trip = median(self._round_trips) if self._round_trips else 0
        return min(MOST_ALLOWANCE_MS, round(round_trip * 1000) + PAINT_MS)

    async def send(self, frame: Mapping[str, object]) -> None:
        if self.open:
            try:
                await self._send({"type": "websocket.send", "text": _encode(frame).decode()})
            except Exception:
                # A socket that is closing raises. That must never reach the rest of its table.
                self.open = False

    async def show(self, subject: object, content: object, frame: Mapping[str, object]) -> None:
        if self.shown.get(subject) != content:
            self.shown[subject] = content
            await self.send(frame)

    async def acknowledge(self, key: str, seq: int | None = None) -> None:
        await self.send({"type": "ack", "key": key, "seq": seq})

    async def offer_meant(self, match: int, seq: int, spelled: str, words: Sequence[str]) -> None:
        """To the tablet whose word was refused, and to no other."""
        await self.send(
            {"type": "meant", "match": match, "seq": seq, "spelled": spelled, "words": words}
        )

    async def refuse(self, key: str | None, message: Message, retry: bool = False) -> None:
        """With `retry`, the same request may succeed later, and the screen should keep it."""
        await self.send({"type": "refused", "key": key, "message": message, "retry": retry})

    async def close(self, reason: str | None = None) -> None:
        """With a reason, the screen stops trying to reconnect."""
        if reason:
            await self.send({"type": "bye", "reason": reason})
        self.open = False
        with suppress(Exception):
            await self._send({"type": "websocket.close", "code": 1000})

    async def beat(self) -> None:
        now = time.monotonic()
        number, sent = self._last_ping
        if now - self.heard > SILENCE_SECONDS:
            await self.close()
        elif not number or now - sent >= PING_SECONDS - 0.5:
            self._last_ping = (number + 1, now)
            self._pings = {number + 1: now} | ({number: sent} if number in self._pings else {})
            await self.send({"type": "ping", "id": number + 1})

    def answered(self, ping: int) -> bool:
        sent = self._pings.pop(ping, None)
        if sent is not None:
            self._round_trips.append(time.monotonic() - sent)
        return sent is not None
