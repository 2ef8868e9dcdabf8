"""Daphne, serving the connections that the door hands over.

Importing this installs Twisted's reactor, so only a process that will serve may do it.
"""

import gc
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, cast

from twisted.internet import asyncioreactor

if sys.platform != "win32":
    import uvloop

    # uvloop releases the GIL less often than asyncio's own loop, so it waits less behind threads.
    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]

from daphne.server import Server
from django.conf import settings
from twisted.internet import reactor as _reactor

from competitions.jobs.memory import give_back_memory
from competitions.live.protocol import LARGEST_FRAME_BYTES
from oyclass.middleware import App, Receive, Send
from oyclass.serving.handover import turn_away
from oyclass.sockets import write_directly
from oyclass.uploads import limit_uploads

reactor = cast("Any", _reactor)

_PROXY_HEADERS: dict[str, Any] = {
    "proxy_forwarded_address_header": "X-Forwarded-For",
    "proxy_forwarded_port_header": "X-Forwarded-Port",
    "proxy_forwarded_proto_header": "X-Forwarded-Proto",
}
_CLOSE = (b"Connection", b"close")


class Host:
    def __init__(self, http: App, websocket: App) -> None:
        self._http, self._websocket = http, websocket
        self._server = Server(
            self._application,
            endpoints=["Daphne insists on one"],
            signal_handlers=False,
            websocket_max_message_size=LARGEST_FRAME_BYTES,
            websocket_max_frame_size=LARGEST_FRAME_BYTES,
            # Lessons have a heartbeat of their own.
            ping_interval=60,
            **_PROXY_HEADERS if settings.BEHIND_PROXY else {},
        )
        self._server.endpoints = []

    def run(self, ready: Callable[[], None]) -> None:
        limit_uploads()
        write_directly()
        self._server.ready_callable = ready
        give_back_memory()
        # A full garbage collection pauses everything, so exclude the objects made at start-up.
        gc.freeze()
        gc.set_threshold(20_000)
        self._server.run()

    def adopt(self, visitor: socket.socket) -> None:
        """Starts serving a connection. Safe to call from any thread."""
        reactor.callFromThread(self._adopt, visitor)

    def _adopt(self, visitor: socket.socket) -> None:
        if len(reactor.getReaders()) >= settings.MOST_SOCKETS:
            return turn_away(visitor, settings.MOST_SOCKETS)
        # Twisted takes a copy. It fails only if the browser has already gone.
        with visitor, suppress(OSError):
            visitor.setblocking(False)
            factory = self._server.http_factory
            reactor.adoptStreamConnection(visitor.fileno(), visitor.family, factory)
        return None

    async def _application(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        async def send_and_close(message: Mapping[str, Any]) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], _CLOSE]}
            await send(message)

        if scope["type"] == "websocket":
            return await self._websocket(scope, receive, send)
        # Close after the reply if a proxy might reuse the connection for a WebSocket, which must go
        # to the play process, or if idle connections are filling this one.
        crowded = len(reactor.getReaders()) > settings.MOST_SOCKETS // 2
        closing = settings.BEHIND_PROXY or crowded
        return await self._http(scope, receive, send_and_close if closing else send)


async def not_found(scope: dict[str, Any], receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": 404, "headers": [_CLOSE]})
    await send({"type": "http.response.body"})
