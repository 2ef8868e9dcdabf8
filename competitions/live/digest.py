"""Batching the views for a teacher's page or a projector, which are sent twice a second."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

Frame = Mapping[str, object]
Send = Callable[[Frame], Awaitable[None]]

DIGEST_SECONDS = 0.5


class Digest:
    """One screen's unsent views. It refers to the screen only while some wait, to avoid a cycle."""

    def __init__(self) -> None:
        self._owed: dict[int, Callable[[], Frame | None]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._sending: asyncio.Task[None] | None = None

    def add(
        self, match_id: int, build: Callable[[], Frame | None], promptly: bool, send: Send
    ) -> None:
        """The view is built when it is sent, so it is of the table's latest state."""
        self._owed[match_id] = build
        if promptly:
            self._start(send)
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(DIGEST_SECONDS, self._start, send)

    def _start(self, send: Send) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_owed(send))

    async def _send_owed(self, send: Send) -> None:
        while self._owed:
            owed, self._owed = self._owed, {}
            if views := [frame for build in owed.values() if (frame := build())]:
                await send({"type": "views", "views": views})
