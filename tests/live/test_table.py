"""One table and its screens, in this process, with a log that is only a list."""

import asyncio
import json
from collections import defaultdict
from datetime import UTC
from threading import Event
from unittest.mock import Mock

import pytest

from competitions.live import database, digest
from competitions.live.batch import Sender
from competitions.live.screen import Screen
from competitions.live.table import Table
from competitions.live.thinking import think
from competitions.matches.log import LogContext, Replayed
from games.game import Seating
from games.inputs import Control, Play, Press
from games.registry import GAMES
from games.views import Viewer

MATCH = 7


class Seated:
    def __init__(self, slug, version=2, **options):
        game, self.frames = GAMES[slug], defaultdict(list)
        rules = game.rules.resolve(game.usual_rules("2").as_dict() | {"practice": False} | options)
        eyes = {"teacher": Viewer("teacher"), "projector": Viewer("public")}
        eyes |= {seat: Viewer("seat", seat) for seat in range(3)}
        self.screens = {name: self._screen(name, version) for name in eyes}
        self.audience = [(self.screens[name], viewer) for name, viewer in eyes.items()]
        ledger = LogContext(MATCH, 1, True, False, {}, {}, UTC, slug, "", ())
        replayed = Replayed(game, game.start(rules, Seating(3), "seed"), "seed", 0, 0, 3, {})
        self.table = Table(ledger, replayed, {}, Mock(audience=lambda _match: self.audience))
        self.table.hold(None)

    def _screen(self, name, version):
        screen = Screen(name, None, None) if name in ("teacher", "projector") else None
        screen = screen or Screen("tablet", name + 1, None)
        screen.version = version
        screen.write = lambda data: self.frames[name].append(json.loads(data))
        return screen

    async def ask(self, name, key, given):
        """Submits an input, and returns the frames that each screen is sent at once as a result."""
        self.frames.clear()
        self.table.submit(given, Sender(self.screens[name], key))
        async with asyncio.timeout(20):
            while f"'{key}'" not in str(self.frames.get(name)):  # noqa: ASYNC110
                await asyncio.sleep(0)
        await asyncio.sleep(0)
        return dict(self.frames)

    async def next(self):
        return await self.ask("teacher", "next", Control(0, "next", self.table.state.beat))

    async def press(self, seat, button):
        play = Play(0, seat, Press(self.table.state.cue, button))
        return await self.ask(seat, f"{button}{seat}", play)


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    async def log(page):
        pass

    monkeypatch.setattr(database, "log", log)
    monkeypatch.setattr(digest, "DIGEST_SECONDS", 0.2)


def kinds(frames):
    return {name: [each["type"] for each in sent] for name, sent in frames.items()}


def test_an_ack_rides_on_its_view_and_staff_get_only_the_latest_of_several_moves():
    async def play():
        seated = Seated("slap-match")
        begun = await seated.next()
        assert (begun["teacher"][-1]["view"]["phase"], begun["teacher"][-1]["acks"]) == (
            "play",
            ["next"],
        )
        assert begun["projector"][-1]["views"][0]["view"]["phase"] == "play"

        passed = await seated.press(0, "pass")
        assert kinds(passed) == {0: ["view"], 1: ["view"], 2: ["view"]}
        assert [passed[seat][0].get("acks") for seat in range(3)] == [["pass0"], None, None]
        assert await seated.press(0, "pass") == {0: [{"type": "ack", "key": "pass0", "seq": 2}]}

        await seated.press(1, "pass")
        # A screen that has stopped watching is sent nothing more.
        del seated.audience[1]
        await asyncio.sleep(0.25)
        ((view,),) = [frame["views"] for frame in seated.frames["teacher"]]
        assert [seat.get("done") for seat in view["view"]["seats"]] == [True, True, None]
        assert "projector" not in seated.frames

    asyncio.run(play())


def test_version_1_screens_get_every_view_and_then_an_ack():
    async def play():
        seated = Seated("slap-match", version=1)
        await seated.next()
        passed = await seated.press(0, "pass")
        assert kinds(passed) == {name: ["view"] for name in seated.screens} | {0: ["view", "ack"]}
        assert "acks" not in passed[0][0]

    asyncio.run(play())


def test_no_answer_waits_for_other_classes_deals():
    async def play():
        dealt, order = Event(), []
        deals = [
            asyncio.ensure_future(think(job, long=True))
            for job in (dealt.wait, lambda: order.append("deal"))
        ]
        try:
            ready = await Seated("educator-bonus", movement="walk").press(0, "ready")
            search = asyncio.ensure_future(think(lambda: order.append("search")))
            await asyncio.sleep(0)
        finally:
            dealt.set()
        await asyncio.gather(search, *deals)
        assert (ready[0][-1]["acks"], order) == (["ready0"], ["search", "deal"])

    asyncio.run(play())
