"""The benchmark's tablets. They send on a schedule of their own, answered or not (open loop)."""

import asyncio
import json
import random
import time
from contextlib import suppress
from itertools import chain, count

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from games.numbers.moves import as_move
from games.numbers.solver import Solver
from games.views import Card

MEAN_SECONDS = 2
_keys = map(str, count())


class Tablet:
    def __init__(self, server, path, cookie=""):
        self._address = f"ws://127.0.0.1:{server.port}{path}"
        self._options = {"origin": server.url, "additional_headers": {"Cookie": cookie}}
        self.sent = {}

    async def open(self):
        self.socket = await connect(self._address, proxy=None, ping_interval=None, **self._options)
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                await self.hear(json.loads(text), time.perf_counter())

    async def play(self, until, chance):
        due = time.perf_counter()
        while (due := due + chance.expovariate(1 / MEAN_SECONDS)) < until:
            await asyncio.sleep(due - time.perf_counter())
            key, message = next(_keys), self.next_move(chance)
            self.sent[key] = time.perf_counter()
            with suppress(ConnectionClosed):
                await self.socket.send(json.dumps(message | {"key": key}))


class FloorTablet(Tablet):
    def __init__(self, server, table):
        super().__init__(server, f"/{table}/")
        self.table = table
        self.heard = {}

    async def hear(self, frame, at):
        self.heard[frame["key"]] = at

    def next_move(self, chance):
        return {
            "type": "move",
            "match": 1,
            "move": {"kind": "sum", "cue": 2, "tokens": [1, 2, "+"]},
        }


class RealTablet(Tablet):
    """Plays Slap Match: a right answer that it has not given yet, or a wrong one, or a pass."""

    def __init__(self, server, lesson_id, token):
        super().__init__(server, f"/ws/lessons/{lesson_id}/tablet/", f"oyclass_tablet={token}")
        self.frame = None
        self.playing = True
        self.views = []
        self.answers = {}
        self._hand, self._sums, self._cue = [], iter(()), None

    async def hear(self, frame, at):
        if frame["type"] == "view":
            self.frame = frame
            self.views.append((frame["match"], frame["seq"], at))
        elif frame["type"] == "ping":
            await self.socket.send(json.dumps({"type": "pong", "id": frame["id"]}))
        elif frame["type"] == "lesson":
            self.playing = frame["playing"]
        elif "key" in frame:
            self.answers[frame["key"]] = (frame, at, self.frame["match"])

    def next_move(self, chance: random.Random):
        match, view = self.frame["match"], self.frame["view"]
        hand = next((z["cards"] for z in view.get("zones", []) if z["name"] == "hand"), None)
        if hand and self._cue != (match, view["cue"]):
            self._cue, self._hand = (match, view["cue"]), [Card(**card) for card in hand]
            solver = Solver([card.value for card in self._hand], view["target"]["value"], "+-")
            self._sums = chain.from_iterable(map(solver.all_of_size, (2, 3, 4)))
        move = {"kind": "press", "button": "ready" if view["phase"] == "ready" else "pass"}
        if self._cue == (match, view["cue"]):
            if chance.random() < 0.05:
                move = {"kind": "sum", "tokens": [self._hand[0].id, self._hand[1].id, "+"]}
            elif tree := next(self._sums, None):
                move = {"kind": "sum", "tokens": as_move(0, tree, self._hand).tokens}
        return {"type": "move", "match": match, "move": move | {"cue": view["cue"]}}
