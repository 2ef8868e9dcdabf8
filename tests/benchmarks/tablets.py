"""The benchmarks' tablets: real sockets that come back and resend, as the browser's do."""

import asyncio
import random
import time
from collections import deque
from contextlib import suppress
from itertools import count

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

SILENCE_SECONDS = 8
RETRY_SECONDS = 1
_keys = map(str, count())


class Action(msgspec.Struct):
    kind: str
    locked_until: int = 0


class Glance(msgspec.Struct):
    """As little of a view as says whether there is a move to make."""

    phase: str
    cue: int
    actions: list[Action] = []


class Frame(msgspec.Struct):
    type: str = ""
    key: str | None = None
    id: int = 0
    match: int = 0
    seq: int | None = 0
    now: int = 0
    hold: str | None = None
    view: Glance | None = None
    playing: bool = False
    retry: bool = False
    message: dict | None = None


_decode = msgspec.json.Decoder(Frame).decode


class Link:
    def __init__(self, url, path, cookie="", tls=None):
        self._path, self._options = path, {"additional_headers": {"Cookie": cookie}}
        self.aim(url)
        self._tls, self.socket, self.deaf = tls, None, False
        self.sent, self.answers, self.unanswered = {}, {}, {}
        self.heard_at = self.opened_at = 0

    def aim(self, url):
        """For its next connection."""
        self.address, self._options["origin"] = url.replace("http", "ws", 1) + self._path, url

    def open(self):
        self._task = asyncio.create_task(self._stay_connected())

    def cut(self):
        if self.socket:
            self.socket.transport.abort()

    async def close(self):
        self._task.cancel()
        self.cut()
        with suppress(asyncio.CancelledError):
            await self._task

    async def _stay_connected(self):
        failures = 0
        while True:
            heard = self.heard_at
            with suppress(OSError, EOFError, WebSocketException):
                await self._listen()
            self.socket = None
            failures = 0 if self.heard_at != heard else failures + 1
            await asyncio.sleep(min(2.5, 0.25 * 2 ** min(9, failures)) * random.uniform(0.5, 1))

    async def _listen(self):
        tls = self._tls if self.address.startswith("wss") else None
        options = {"proxy": None, "ping_interval": None, "compression": None, "ssl": tls}
        self.socket = await connect(
            self.address, open_timeout=SILENCE_SECONDS, **options, **self._options
        )
        self.opened_at = time.perf_counter()
        for key in list(self.unanswered):
            await self._send(key)
        async for text in self.socket:
            if self.deaf:
                continue
            at = self.heard_at = time.perf_counter()
            frame = _decode(text)
            if frame.type == "ping":
                await self.pong(frame.id)
            else:
                self.hear(frame, text, at)

    async def pong(self, number):
        await self.socket.send(f'{{"type": "pong", "id": {number}}}')

    def watch(self):
        """Call now and then: it gives up on a socket that has gone silent."""
        if (
            self.socket
            and time.perf_counter() - max(self.heard_at, self.opened_at) > SILENCE_SECONDS
        ):
            self.cut()

    def hear(self, frame, text, at):
        if frame.retry:
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._resend, frame.key)
        elif self.unanswered.pop(frame.key, None):
            self.answers[frame.key] = (frame, at)

    def _resend(self, key):
        self._resending = asyncio.create_task(self._send(key))

    async def ask(self, message):
        key = next(_keys)
        self.unanswered[key] = msgspec.json.encode(message | {"key": key}).decode()
        self.sent[key] = (time.perf_counter(), message.get("match"))
        await self._send(key)
        return key

    async def _send(self, key):
        if self.socket and not self.deaf and key in self.unanswered:
            with suppress(ConnectionClosed):
                await self.socket.send(self.unanswered[key])


class Tablet(Link):
    def __init__(self, url, lesson, token, **options):
        super().__init__(url, f"/ws/lessons/{lesson}/tablet/", f"oyclass_tablet={token}", **options)
        self.token, self.playing, self.frame = token, None, None
        self.views, self.told, self.shown_at = [], set(), 0
        self.made, self._ready_at = deque(maxlen=12), float("inf")

    def __str__(self):
        state = "connected" if self.socket else "cut off"
        waiting = list(self.unanswered)
        return f"{self.address} {state}, {self.playing=}, {waiting=}, {self.frame}"

    def hear(self, frame, text, at):
        if frame.type == "view":
            if not self.frame or (self.frame.match, self.frame.view.cue) != (
                frame.match,
                frame.view.cue,
            ):
                self.cued_at = at
            self.frame, self.text, self.shown_at = frame, text, at
            self._ready_at = self._when_ready(frame)
            self.views.append((frame.match, frame.seq, at))
            self.told.add(frame.hold)
        elif frame.type == "lesson":
            self.playing = frame.playing
        else:
            if frame.retry:
                self.told.add(frame.message["key"])
            super().hear(frame, text, at)

    def can_move(self, now):
        return now >= self._ready_at and not self.unanswered

    def _when_ready(self, frame):
        if frame.hold or not frame.view.actions:
            return float("inf")
        action = frame.view.actions[0]
        # Nobody can call a card within a fifth of a second, and the rules know it.
        reading = self.cued_at + 0.22 if action.kind == "call" else 0
        return max(reading, self.shown_at + (action.locked_until - frame.now) / 1000)

    async def play(self, move, **more):
        return await self.ask({"type": "move", "match": self.frame.match, "move": move} | more)
