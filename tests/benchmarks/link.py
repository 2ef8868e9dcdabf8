"""The benchmarks' sockets: real ones that reconnect and resend, as the browser's do.

They share the processor with the server, so they save time by handling each frame in the
callback that receives it, without starting a task.
"""

import asyncio
import random
import time
from contextlib import suppress
from itertools import count

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.http11 import Response
from websockets.protocol import State
from websockets.uri import parse_uri

SILENCE_SECONDS = 8
RETRY_SECONDS = 1
_keys = map(str, count())


class Action(msgspec.Struct, gc=False):
    kind: str
    locked_until: int = 0


class Glance(msgspec.Struct, gc=False):
    """The few fields of a view that say whether there is a move to make."""

    phase: str
    cue: int
    actions: list[Action] = []


class Frame(msgspec.Struct, gc=False):
    type: str = ""
    key: str | None = None
    id: int = 0
    match: int = 0
    seq: int | None = 0
    now: int = 0
    hold: str | None = None
    view: Glance | None = None
    acks: tuple[str, ...] = ()
    retry: bool = False
    message: dict | None = None
    text: str = ""
    last: bool = False

    @property
    def accepts(self):
        """Whether this reply accepts a request. In protocol 2, the reply may be a view."""
        return self.type != "refused"


_decode = msgspec.json.Decoder(Frame).decode


class Socket(asyncio.Protocol):
    """One connection. The websockets library does the framing."""

    def __init__(self, uri, origin, cookie, on_open, on_message):
        self._framing, self._cookie = ClientProtocol(uri, origin=origin, max_size=None), cookie
        self._on_open, self._on_message, self._pieces = on_open, on_message, b""
        self.closed = asyncio.get_running_loop().create_future()

    def connection_made(self, transport):
        self.transport, request = transport, self._framing.connect()
        request.headers["Cookie"] = self._cookie
        self._framing.send_request(request)
        self._flush()

    def data_received(self, data):
        self._framing.receive_data(data)
        for event in self._framing.events_received():
            if isinstance(event, Response):
                if not self._framing.handshake_exc:
                    self._on_open(self)
            elif event.opcode in (Opcode.TEXT, Opcode.CONT):
                self._pieces += event.data
                if event.fin:
                    text, self._pieces = self._pieces, b""
                    self._on_message(text)
        self._flush()
        if self._framing.close_expected():
            self.transport.close()

    def connection_lost(self, error):
        if not self.closed.done():
            self.closed.set_result(error)

    def send(self, text):
        if self._framing.state is State.OPEN:
            self._framing.send_text(text)
            self._flush()

    def _flush(self):
        for data in self._framing.data_to_send():
            if data and not self.transport.is_closing():
                self.transport.write(data)


class Link:
    def __init__(self, url, path, cookie="", tls=None, protocol=2):
        self._path, self._cookie = path + ("?v=2" if protocol == 2 else ""), cookie
        self.aim(url)
        self._tls, self.protocol, self.socket, self.deaf = tls, protocol, None, False
        self.sent, self.answers, self.unanswered = {}, {}, {}
        self.heard_at = self.opened_at = self.connections = 0
        self.bytes_heard = self.largest_frame = 0

    def aim(self, url):
        """Sets the server that its next connection goes to."""
        self.address, self._origin = url.replace("http", "ws", 1) + self._path, url

    def open(self):
        self._task = asyncio.create_task(self._stay_connected())

    def cut(self):
        if self.socket:
            self.socket.transport.abort()

    async def close(self):
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task

    async def _stay_connected(self):
        failures = 0
        while True:
            heard = self.heard_at
            with suppress(OSError):
                await self._listen()
            failures = 0 if self.heard_at != heard else failures + 1
            await asyncio.sleep(min(2.5, 0.25 * 2 ** min(9, failures)) * random.uniform(0.5, 1))

    async def _listen(self):
        uri, loop = parse_uri(self.address), asyncio.get_running_loop()
        socket = Socket(uri, self._origin, self._cookie, self._opened, self._receive)
        tls = self._tls if uri.secure else None
        async with asyncio.timeout(SILENCE_SECONDS):
            transport, _ = await loop.create_connection(lambda: socket, uri.host, uri.port, ssl=tls)
        handshake = loop.call_later(SILENCE_SECONDS, lambda: self.socket or transport.abort())
        try:
            if error := await socket.closed:
                raise error
        finally:
            handshake.cancel()
            transport.abort()
            self.socket = None

    def _opened(self, socket):
        self.socket, self.opened_at = socket, time.perf_counter()
        self.connections += 1
        self._parts = ""
        for key in self.unanswered:
            self._send(key)

    def _receive(self, text):
        if self.deaf:
            return
        at = self.heard_at = time.perf_counter()
        self.bytes_heard += len(text)
        self.largest_frame = max(self.largest_frame, len(text))
        frame = _decode(text)
        if frame.type == "part":
            self._parts += frame.text
            if not frame.last:
                return
            text, self._parts = self._parts, ""
            frame = _decode(text)
        if frame.type == "ping":
            self.pong(frame.id)
        else:
            self.hear(frame, text, at)

    def pong(self, number):
        if self.socket:
            self.socket.send(b'{"type":"pong","id":%d}' % number)

    def watch(self):
        """Call now and then: it gives up on a socket that has gone silent."""
        if time.perf_counter() - max(self.heard_at, self.opened_at) > SILENCE_SECONDS:
            self.cut()

    def hear(self, frame, text, at):
        if frame.retry:
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._send, frame.key)
            return
        for key in frame.acks or (frame.key,):
            if self.unanswered.pop(key, None):
                self.answers[key] = (frame, at)

    def ask(self, message, due=float("inf")):
        """A request that leaves late is timed from when it was `due`."""
        key = next(_keys)
        self.unanswered[key] = msgspec.json.encode(message | {"key": key})
        self.sent[key] = (min(due, time.perf_counter()), message.get("match"))
        self._send(key)
        return key

    def _send(self, key):
        if self.socket and not self.deaf and key in self.unanswered:
            self.socket.send(self.unanswered[key])
