"""The base of a lesson's room and a child's practice room: screens, tables and their task."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import Error as DatabaseError
from django.db.models import QuerySet

from competitions.live import database
from competitions.live.batch import Sender
from competitions.live.protocol import PickMeant
from competitions.live.screen import Screen
from competitions.live.sleep import SleepWatch
from competitions.live.table import Table
from competitions.matches.log import LogContext, interrupt, replay
from competitions.matches.models import Entry, Match
from competitions.matches.words import record_meant
from games.bots import STRENGTHS
from games.views import Message, Viewer

EMPTY_SECONDS = 30
BEAT_SECONDS = 0.5
REST_SECONDS = 0.0005
"""How long to rest after a broadcast, per screen.

A broadcast costs more in a larger room, so there it happens less often, with more changes in each.
"""

Answer = int | Message | None
"""A request's reply: an entry's `seq`, 0 for done, a refusal, or None if a table will reply."""


class TableHost:
    """Calls `_step` when woken, and every second, until it has had no screens for a while."""

    def __init__(self, name: str, log: "logging.LoggerAdapter[logging.Logger]") -> None:
        self.closed = False
        self._name, self._log = name, log
        self._screens: list[Screen] = []
        self._tables: dict[int, Table] = {}
        self.opened = self._occupied = time.monotonic()
        self._stale = True
        self._watch = SleepWatch()
        self._wake = asyncio.Event()
        self.task = asyncio.create_task(self._run())

    async def _step(self) -> bool:
        """Does the room's pending work, and returns whether it broadcast anything."""
        raise NotImplementedError

    def audience(self, match_id: int) -> list[tuple[Screen, Viewer]]:
        raise NotImplementedError

    def committed(self, match_id: int, seq: int) -> None:
        raise NotImplementedError

    @property
    def closing(self) -> bool:
        """Also true after the computer sleeps, so that play resumes as after a restart."""
        return self.closed or self._watch.slept

    def reread(self) -> None:
        """Marks the room's data as stale, because the database has changed."""
        self._stale = True
        self._wake.set()

    def finished(self) -> None:
        self._wake.set()

    def leave(self, screen: Screen) -> None:
        screen.open = False
        self._wake.set()

    async def _beat(self) -> None:
        """Sends heartbeats. It is a separate task, so that a slow database never delays them."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            now = self._watch.now()
            for screen in [each for each in self._screens if each.due(now)]:
                await screen.beat()

    async def _run(self) -> None:
        beating = asyncio.create_task(self._beat())
        try:
            while not self.closing and (
                self._screens or time.monotonic() - self._occupied < EMPTY_SECONDS
            ):
                self._wake.clear()
                try:
                    if await self._step():
                        await asyncio.sleep(REST_SECONDS * len(self._screens))
                except DatabaseError as error:
                    self._log.warning("%s could not be saved: %s", self._name, error)
                    self._stale = True
                    await asyncio.sleep(1)
                with suppress(TimeoutError):
                    async with asyncio.timeout(1):
                        await self._wake.wait()
        except Exception:
            self._log.exception("%s met a fault; its screens will reconnect", self._name)
        self.closed = True
        beating.cancel()
        for screen in self._screens:
            await screen.close()
        await self._stop_tables()

    async def _stop_tables(self) -> None:
        """Stops every table, once it has committed and shown its queued inputs."""
        for table in self._tables.values():
            table.hold("waiting")
            table.close()
        await asyncio.gather(*(t.task for t in self._tables.values()), return_exceptions=True)

    async def _start_table(self, match: Match, ledger: LogContext, bots: Sequence[str]) -> bool:
        """Starts a table by replaying the match. If that fails, interrupts it and returns False.

        `bots` has each seat's strength, or an empty string for children.
        """
        if replayed := await database.read(partial(replay, match)):
            strengths = {seat: STRENGTHS[name] for seat, name in enumerate(bots) if name}
            self._tables[match.pk] = Table(ledger, replayed, strengths, self, self._watch.now)
            return True
        await database.write(partial(interrupt, match.pk))
        return False

    async def _record_meant(self, screen: Screen, picked: PickMeant) -> int | Message:
        table = self._tables.get(picked.match)
        if table is None or not table.was_offered(screen.device, picked.seq, picked.word):
            return Message("refused.moved-on")
        await database.write(partial(record_meant, picked.match, picked.seq, picked.word))
        return 0


async def first_answer(entries: QuerySet[Entry], sender: Sender) -> int | Message:
    """For a move whose table or seat has gone: if it was logged before, its `seq` again."""
    places = entries.filter(client_key=sender.client_key).values_list("seq", flat=True)
    return await database.read(places.first) or Message("refused.not-your-seat")


async def reply(screen: Screen, key: str, answer: Answer) -> None:
    if isinstance(answer, Message):
        await screen.refuse(key, answer, answer.key == "refused.not-saved")
    elif answer is not None:
        await screen.acknowledge(key, answer or None)
