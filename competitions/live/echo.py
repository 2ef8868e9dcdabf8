"""The echo socket that the tablet check times. It reads no data, so it needs no sign-in."""

import asyncio
from contextlib import suppress
from typing import Any

MOST_ECHOES = 20
LONGEST_SECONDS = 30


async def echo(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_SECONDS):
            for _ in range(MOST_ECHOES):
                if (await receive())["type"] != "websocket.receive":
                    return
                await send({"type": "websocket.send", "text": "oy"})
    await send({"type": "websocket.close", "code": 1000})
