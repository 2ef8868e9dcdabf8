"""A fast path through Daphne for WebSocket frames, which are much of what a move costs.

The `websocket.connect` message gains `write`, which sends one text frame of UTF-8 at once. The
plain ASGI `send` works too. Daphne's limit on a message's size applies only to what comes in.
"""

# ruff: noqa: N802 (the methods have Autobahn's names)
# mypy: allow-untyped-calls, allow-subclassing-any

import struct
import time
from collections.abc import Callable
from typing import Any

from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from twisted.internet import asyncioreactor, tcp

WHOLE_TEXT, WHOLE_BINARY = 0x81, 0x82
"""A frame's first byte, from RFC 6455."""
MASKED = 0x80
"""A bit of the second byte. A browser's frames are masked with the four bytes after the header."""
SHORT_BYTES = 1024


def _header(first: int, length: int, masked: int = 0) -> bytes:
    if length < 126:
        return struct.pack("!BB", first, masked | length)
    if length < 2**16:
        return struct.pack("!BBH", first, masked | 126, length)
    return struct.pack("!BBQ", first, masked | 127, length)


class DirectProtocol(WebSocketProtocol):
    closeHandshakeTimeout = 5  # noqa: N815
    """Seconds for the other end to answer a close, before the connection is reset and its last
    frames may be lost. Autobahn's timers round down to a whole second, so its own 1 can be 0."""

    def applicationCreateWorked(self, application_queue: Any) -> None:
        self.application_queue = application_queue
        application_queue.put_nowait({"type": "websocket.connect", "write": self.write})

    def onClose(self, *how: Any) -> None:
        """Daphne's own raises if Autobahn refused the handshake, since `server` is then unset."""
        if hasattr(self, "server"):
            super().onClose(*how)

    def write(self, payload: bytes, first: int = WHOLE_TEXT) -> None:
        """Writes a frame at once, without first asking the event loop whether the socket has room.

        On a socket that is closing it does nothing. The application hears of the close separately.
        """
        if self.state != self.STATE_OPEN:
            return
        frame = _header(first, len(payload)) + payload
        transport: Any = self.transport
        if _is_idle(transport):
            sent = transport.writeSomeData(frame)
            if sent == len(frame):
                return
            # If it has failed, Twisted meets the same error and closes the socket.
            frame = frame[sent:] if isinstance(sent, int) else frame
        transport.write(frame)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if binary:
            self.write(content, WHOLE_BINARY)
        else:
            self.write(content.encode())

    def dataReceived(self, data: bytes) -> None:
        """Decodes the usual case, one short text frame, itself. Anything else goes to Autobahn."""
        if self._awaits_a_message() and (text := _short_text(data)) is not None:
            self.last_ping = time.time()
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        else:
            # Autobahn's own `dataReceived` first colours a line for the log, wanted or not.
            self._dataReceived(data)

    def _awaits_a_message(self) -> bool:
        """Whether the socket is between messages, and Autobahn is not waiting for a pong."""
        if self.state != self.STATE_OPEN or self.muted or self.autoPingTimeoutCall:
            return False
        return not (self.data or self.current_frame or self.inside_message)


def _short_text(data: bytes) -> str | None:
    """The text, if this is exactly one sound frame from a browser, of up to `SHORT_BYTES`."""
    start = 6 if len(data) < 6 + 126 else 8
    length = len(data) - start
    if not 0 < length <= SHORT_BYTES or data[: start - 4] != _header(WHOLE_TEXT, length, MASKED):
        return None
    mask = (data[start - 4 : start] * (length // 4 + 1))[:length]
    try:
        return (int.from_bytes(data[start:]) ^ int.from_bytes(mask)).to_bytes(length).decode()
    except UnicodeDecodeError:
        return None


def _is_idle(transport: Any) -> bool:
    """Whether it is a plain connection, with nothing waiting that a frame could overtake."""
    return (
        isinstance(transport, tcp.Connection)
        and bool(transport.connected)
        and not (transport.TLS or transport.dataBuffer or transport._tempDataLen)
    )


def _call(_connection: object, handle: Callable[..., object], *arguments: object) -> None:
    """Replaces `callWithLogger`, which sets up a log context that Daphne never uses."""
    handle(*arguments)


def write_directly() -> None:
    """Call before serving. Daphne has no option for the class of its sockets."""
    WebSocketFactory.protocol = DirectProtocol
    asyncioreactor.callWithLogger = _call  # type: ignore[attr-defined]
