"""The baseline for live.py: a bare Channels server that relays each message to its table."""

import json
import sys
from collections import defaultdict

import uvloop
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from twisted.internet import asyncioreactor

tables = defaultdict(list)


class FanOut(AsyncWebsocketConsumer):
    async def connect(self):
        await self.accept()
        tables[self.scope["path"]].append(self)

    async def disconnect(self, code):
        tables[self.scope["path"]].remove(self)

    async def receive(self, text_data=None, bytes_data=None):
        asked = json.loads(text_data)
        text = json.dumps({"key": asked["key"], "padding": "x" * asked["size"]})
        for seat in tables[self.scope["path"]]:
            await seat.send(text)


async def healthy(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body"})


if __name__ == "__main__":
    # As in `serve`. Importing Daphne would install a reactor on asyncio's own loop.
    asyncioreactor.install(uvloop.new_event_loop())
    from daphne.server import Server

    settings.configure()
    application = ProtocolTypeRouter({"http": healthy, "websocket": FanOut.as_asgi()})
    Server(application, [f"tcp:port={sys.argv[-1]}:interface=127.0.0.1:backlog=2048"]).run()
