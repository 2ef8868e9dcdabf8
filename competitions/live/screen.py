"""One connected tablet, projector or teacher's page, and the heartbeat that watches it."""

import logging
import random
import secrets
import time
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from statistics import median
from typing import Any

import msgspec

from competitions.live.differences import parts
from competitions.live.digest import Digest
from competitions.live.protocol import LARGEST_TABLET_FRAME_BYTES, Role
from games.flow.timing import MOST_ALLOWANCE_MS
from games.views import Message

logger = logging.getLogger(__name__)

PING_SECONDS = 3
BUSY_PING_SECONDS = 15
"""A busy tablet is pinged only this often, since its frames show that both ends are alive."""
SILENCE_SECONDS = 8
"""A silent socket is closed after this. A sleeping iPad's looks open, and Daphne takes 50 s."""
PAINT_MS = 50
ROUND_TRIPS = 5
MOST_UNREAD = 4 * 1024 * 1024
"""A screen that is this many bytes behind is closed, since Daphne would buffer without limit."""
LARGEST_SENT_BYTES = MOST_UNREAD

_encode = msgspec.json.Encoder().encode


class Screen:
    def __init__(
        self, role: Role, device: int | None, send: Callable[[dict[str, Any]], Awaitable[None]]
    ) -> None:
        self.role = role
        self.device = device
        self.sender = str(device or "staff")
        """The prefix of its moves' keys in the log."""
        self.supply = False
        """Whether it is a supply teacher's screen."""
        self.version = 1
        """The version of the protocol that it speaks."""
        self.group: int | None = None
        """The class whose names a tablet is looking at."""
        self.watching: tuple[int, ...] = ()
        """In a hall, the matches that a teacher's page is drawing."""
        self.open = True
        self.heard = time.monotonic()
        self.shown: dict[object, object] = {}
        """What it was last sent, by subject, so that nothing is sent twice."""
        self.write: Callable[[bytes], None] | None = None
        """Writes a frame straight to the socket, under `serve`. See `oyclass.sockets`."""
        self.digest = Digest()
        self._send = send
        self._sent = self._read = 0
        self._pings: dict[int, tuple[float, int]] = {}
        """By id, each unanswered ping's time, and how many bytes had been sent before it."""
        self._next_ping = self._pinged = self._told = 0.0
        self._round_trips: deque[float] = deque(maxlen=ROUND_TRIPS)
        self._round_trip_ms = 0

    @property
    def allowance(self) -> int:
        """How many milliseconds of a move's time may be put down to the network."""
        return min(MOST_ALLOWANCE_MS, self._round_trip_ms + PAINT_MS)

    async def send(self, frame: Mapping[str, object]) -> None:
        """It never raises, so one screen's trouble never reaches the rest of its table."""
        if not self.open:
            return
        try:
            data = _encode(frame)
            if len(data) > LARGEST_SENT_BYTES:
                raise ValueError(f"{len(data)} bytes is more than {LARGEST_SENT_BYTES}")
            if len(data) > LARGEST_TABLET_FRAME_BYTES and self.device and self.version > 1:
                for part in parts(data):
                    await self.send(part)
                return
            self._sent, self._told = self._sent + len(data), time.monotonic()
            if self.write:
                self.write(data)
            else:
                await self._send({"type": "websocket.send", "text": data.decode()})
        except Exception as error:
            # Not at the top: every process imports this module, and Autobahn takes 10 MB.
            from autobahn.exception import Disconnected

            if isinstance(error, OSError | Disconnected):
                # This is how ASGI, and Daphne, say that the socket is closing.
                self.open = False
                return
            kind = frame.get("type")
            logger.exception("A %s frame could not be sent to a %s", kind, self.role)
            await self.close(None if kind == "bye" else "unsendable")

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

    def due(self, now: float) -> bool:
        """Whether `beat` has anything to do."""
        return self.open and (
            now > self._next_ping
            or now > self.heard + SILENCE_SECONDS
            or self._sent - self._read > MOST_UNREAD
        )

    async def beat(self) -> None:
        """Pings the screen if that is due, or closes it if it is silent or far behind."""
        now = time.monotonic()
        if not self.due(now):
            return None
        unread = self._sent - self._read
        if now - self.heard > SILENCE_SECONDS or unread > MOST_UNREAD:
            return await self.close()
        quiet_from = min(self.heard, self._told) + PING_SECONDS
        measured = len(self._round_trips) == ROUND_TRIPS and now < self._pinged + BUSY_PING_SECONDS
        if self.role == "tablet" and measured and now < quiet_from and unread < MOST_UNREAD / 8:
            self._next_ping = quiet_from
            return None
        # Jitter spreads a class's pings out. The id is unguessable, so a pong proves that the
        # screen has read everything sent before the ping.
        self._pinged, self._next_ping = now, now + PING_SECONDS - random.random()
        number = secrets.randbelow(2**30)
        self._pings = dict([*self._pings.items()][-2:]) | {number: (now, self._sent)}
        return await self.send({"type": "ping", "id": number})

    def answered(self, ping: int) -> bool:
        """Records a pong's round trip. False if no such ping is waiting."""
        if ping not in self._pings:
            return False
        sent, read = self._pings.pop(ping)
        self._read = max(read, self._read)
        self._round_trips.append(time.monotonic() - sent)
        self._round_trip_ms = round(median(self._round_trips) * 1000)
        return True
