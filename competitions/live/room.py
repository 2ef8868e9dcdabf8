"""One live lesson: its screens, its tables, and the task that keeps them in step."""

import asyncio
import logging
import time
from dataclasses import replace
from functools import partial
from math import inf

from django.db import Error as DatabaseError

from competitions.lessons.models import Device, Lesson
from competitions.live import bus, changes, database, desk, snapshot
from competitions.live.batch import Sender
from competitions.live.broadcast import Audiences, look, show_lesson
from competitions.live.first_move import note_met, send_example
from competitions.live.goal import GOAL_SECONDS, read_goal
from competitions.live.host import Answer, TableHost, first_answer, reply
from competitions.live.peers import Peers
from competitions.live.projector_show import Show
from competitions.live.protocol import (
    AskExample,
    Browse,
    ControlMatch,
    ControlMatches,
    DecideWord,
    ForHand,
    ForTable,
    Look,
    PickMeant,
    Request,
)
from competitions.live.screen import Screen
from competitions.live.snapshot import Snapshot
from competitions.live.snapshot_matches import LessonMatch
from competitions.live.table_updates import brief
from competitions.matches.models import Entry, Match
from games.inputs import Control, Decide, Play
from games.stuck.watch import Stuck
from games.views import Message, Viewer

logger = logging.getLogger(__name__)

AWAY_SECONDS = 12
"""A tablet that has been gone this long is not waited for. A reload takes far less."""
MOST_SOCKETS_A_DEVICE = 3
MOST_STAFF_SOCKETS = 20
TRACK_SECONDS = 0.3
"""A projector's track is at most this far behind a right answer."""


class Room(TableHost):
    def __init__(self, lesson_id: int) -> None:
        super().__init__(
            f"Lesson {lesson_id}", logging.LoggerAdapter(logger, {"lesson": lesson_id})
        )
        self.lesson_id = lesson_id
        self._lesson: Snapshot | None = None
        self._requests: list[tuple[Screen, Request]] = []
        self._audiences: Audiences = {}
        self._last_seen: dict[int, float] = {}
        self._away: set[int] = set()
        self._stuck: dict[int, tuple[Stuck, ...]] = {}
        self._peers: Peers | None = None
        self._projected = Show()
        self._projectors: list[Screen] = []
        self._track_due = False
        self._unshown = self._untended = True
        self._goal_due = inf
        """When to count the goal's stars again. It is infinite until there has been a move."""

    def committed(self, match_id: int, seq: int) -> None:
        self._goal_due = min(self._goal_due, time.monotonic() + GOAL_SECONDS)
        if self._peers:
            bus.publish(self.lesson_id, match_id, seq)
        if self._projectors and not self._track_due:
            self._track_due = True
            asyncio.get_running_loop().call_later(TRACK_SECONDS, self._move_track)

    def _move_track(self) -> None:
        self._track_due = False
        self._wake.set()

    def reached(self, match_id: int, seq: int) -> None:
        self._goal_due = min(self._goal_due, time.monotonic() + GOAL_SECONDS)
        if table := self._tables.get(match_id):
            table.reached(seq)

    def presence(self) -> Peers:
        """What other processes need to know of this one's part in the lesson."""
        running = {pk: t.clock.now() for pk, t in self._tables.items() if t.clock.running}
        return Peers(self._connected(), running)

    def hear_of(self, revision: int, peers: Peers | None) -> None:
        """Takes the lesson's stored revision, and the other processes' presence, from each poll."""
        if self._lesson and revision > self._lesson.revision:
            self.reread()
        if (peers and peers.devices) != (self._peers and self._peers.devices):
            self._unshown = True
            self._wake.set()
        # Another process may have logged a wrong list of away seats, so check it again.
        self._untended |= bool(peers or self._peers)
        self._peers = peers
        for match_id, ms in peers.clocks.items() if peers else ():
            if table := self._tables.get(match_id):
                table.keep_time(ms)

    async def enter(self, screen: Screen) -> None:
        same = [each for each in self._screens if each.device == screen.device and each.open]
        self._screens.append(screen)
        self._stale |= screen.role == "teacher"
        self._unshown = True
        self._wake.set()
        await screen.beat()
        if len(same) >= (MOST_SOCKETS_A_DEVICE if screen.device else MOST_STAFF_SOCKETS):
            await same[0].close("replaced")

    def ask(self, screen: Screen, request: Request) -> None:
        """Moves go straight to their table; anything else waits for the room's task."""
        if isinstance(request, ControlMatches):
            for each in request.for_each():
                self.ask(screen, each)
        elif not (isinstance(request, ForTable) and self._pass_on(screen, request)):
            self._requests.append((screen, request))
            self._wake.set()

    async def browse(self, screen: Screen, request: Browse) -> None:
        """Answers at once, since the room's task may be waiting for the desk."""
        if self._lesson is None:
            self.ask(screen, request)
        elif refusal := await look(self._lesson, screen, request):
            await screen.refuse(request.key, refusal)
        else:
            await screen.acknowledge(request.key)

    def _pass_on(self, screen: Screen, request: ForTable) -> bool:
        """Submits the request to its table.

        False if there is none, or the tablet has no seat there.
        """
        table = self._tables.get(request.match)
        if table is None or table.task.done() or self._lesson is None:
            return False
        if isinstance(request, ControlMatch):
            control = Control(table.clock.now(), request.name, request.cue)
            table.submit(control, Sender(screen, request.key))
            return True
        if isinstance(request, DecideWord):
            decision = Decide(table.clock.now(), request.word, request.accept)
            table.submit(decision, Sender(screen, request.key))
            return True
        match_id, seat = self._lesson.seats.get(screen.device or 0, (None, 0))
        if match_id != request.match:
            return False
        play = Play(table.clock.now(), seat, request.move, request.thought, screen.allowance)
        pupils = self._lesson.players(screen.device or 0)
        table.submit(play, Sender(screen, request.key, pupils))
        return True

    async def _step(self) -> bool:
        self._watch_screens()
        if self._lesson is None:
            await self._read()
        requests, self._requests = self._requests, []
        answers = await self._answer(requests) if requests else []
        try:
            self._note_finished()
            if self._stale:
                await self._read()
            elif self._goal_due <= time.monotonic():
                await self._count_goal()
            self._note_stuck()
            if self._unshown or self._untended:
                self._tend_tables()
            moved = self._note_show()
            if showing := self._unshown:
                await self._show()
            elif moved:
                await self._show_projectors()
            return showing
        finally:
            for (screen, request), answer in zip(requests, answers, strict=True):
                await reply(screen, request.key, answer)

    def _watch_screens(self) -> None:
        now = time.monotonic()
        for screen in tuple(self._screens):
            self._occupied = now
            self._last_seen[screen.device or 0] = now
            if not screen.open:
                self._screens.remove(screen)
                self._unshown = True
        if self._peers:
            self._last_seen |= dict.fromkeys(self._peers.devices, now)
        if self._lesson:
            seen = {each: self._last_seen.get(each, self.opened) for each in self._lesson.tablets}
            away = {device for device, at in seen.items() if at <= now - AWAY_SECONDS}
            self._stale |= away != self._away and self._lesson.programme is not None
            self._untended |= away != self._away
            self._away = away

    async def _answer(self, requests: list[tuple[Screen, Request]]) -> list[Answer]:
        """Changes to the lesson go to the desk together, and are made in the order they came."""
        asked = [(each, by.device) for by, each in requests if isinstance(each, changes.Change)]
        others = [
            self._answer_here(by, each)
            for by, each in requests
            if not isinstance(each, changes.Change)
        ]
        made, answered = await asyncio.gather(self._change(asked), asyncio.gather(*others))
        return [(made if isinstance(e, changes.Change) else answered).pop(0) for _, e in requests]

    async def _change(self, asked: list[tuple[changes.Change, int | None]]) -> list[Answer]:
        if not asked:
            return []
        try:
            made = await desk.ask(partial(changes.make_each, self.lesson_id, asked, self._online()))
        except DatabaseError:
            made = [Message("refused.not-saved")] * len(asked)
        self._stale |= None in made
        return [refusal or 0 for refusal in made]

    async def _answer_here(self, screen: Screen, request: Request) -> Answer:
        try:
            if isinstance(request, Look):
                assert self._lesson is not None
                self._unshown |= screen.role == "teacher"
                return await look(self._lesson, screen, request) or 0
            if isinstance(request, PickMeant):
                return await self._record_meant(screen, request)
            if isinstance(request, ForHand):
                return await self._answer_first_move_guide(screen, request)
            assert isinstance(request, ForTable)
            if self._pass_on(screen, request):
                return None
            entries = Entry.objects.filter(match=request.match, match__lesson=self.lesson_id)
            return await first_answer(entries, Sender(screen, request.key))
        except DatabaseError:
            return Message("refused.not-saved")

    async def _answer_first_move_guide(self, screen: Screen, request: ForHand) -> Answer:
        """Answers the first-move guide. `met` causes no reread, since the tablet remembers it."""
        assert self._lesson is not None
        match_id, seat = self._lesson.seats.get(screen.device or 0, (0, 0))
        if isinstance(request, AskExample):
            ours = self._tables.get(match_id) if match_id == request.match else None
            return await send_example(screen, ours, seat)
        pupils = self._lesson.players(screen.device or 0) if match_id else ()

        def note() -> None:
            # In a rehearsal it is a teacher who taps.
            if Lesson.objects.filter(pk=self.lesson_id, rehearsal=False).exists():
                note_met(pupils, request.input)

        await database.write(note)
        return 0

    def _note_finished(self) -> None:
        """Updates the snapshot for tables that have ended, without a reread where possible.

        Every table is checked, since another process may have ended one while it was being
        replayed.
        """
        for match_id, table in self._tables.items():
            game = self._lesson and self._lesson.matches.get(match_id)
            if not (self._lesson and game and game.status == Match.Status.PLAYING and table.over):
                continue
            if after := self._lesson.after_finishing(match_id):
                self._lesson, self._unshown, self._goal_due = after, True, 0
            else:
                self._stale = True

    async def _count_goal(self) -> None:
        """Rereads only the goal, since reading the whole lesson costs many times as much."""
        assert self._lesson is not None
        self._goal_due = inf
        if self._lesson.goal:
            goal = await desk.ask(partial(read_goal, self.lesson_id))
            if goal != self._lesson.goal:
                self._lesson, self._unshown = replace(self._lesson, goal=goal), True

    def _note_stuck(self) -> None:
        """Polls the tables for seats that are stuck. Once a second is soon enough."""
        tables = self._tables.items()
        stuck = {pk: seats for pk, table in tables if (seats := table.watch.stuck(table.state))}
        self._unshown |= stuck != self._stuck
        self._stuck = stuck

    def _note_show(self) -> bool:
        """Updates the projector's race, if there is a projector, and returns whether it changed."""
        assert self._lesson is not None
        self._projectors = [e for e in self._screens if e.role == "projector" and e.version > 1]
        return bool(self._projectors) and self._projected.update(self._lesson, self._tables)

    async def _show_projectors(self) -> None:
        assert self._lesson is not None
        await show_lesson(self._lesson, self._projectors, (), {}, self._projected.frame)

    async def _read(self) -> None:
        self._stale = False
        lesson = await desk.ask(partial(snapshot.take, self.lesson_id, self._away))
        for match_id in [pk for pk, table in self._tables.items() if table.task.done()]:
            del self._tables[match_id]
        new = {}
        for match_id, game in lesson.matches.items():
            if table := self._tables.get(match_id):
                table.ledger = game.ledger
                if game.status == Match.Status.FINISHED and not table.over:
                    # It was ended from outside, as by a plan's Next, and its log says how.
                    table.reached(table.seq + 1)
            elif not lesson.ended and game.status != Match.Status.INTERRUPTED:
                new[match_id] = game
        await self._start_tables(new)
        for match_id in list(self._tables):
            if lesson.ended or match_id not in lesson.matches:
                self._tables.pop(match_id).close()
        self._lesson, self._unshown = lesson, True

    async def _start_tables(self, games: dict[int, LessonMatch]) -> None:
        """Starts a table for each match. If one cannot be replayed, the snapshot becomes stale."""
        if not games:
            return
        for match in await database.read(lambda: list(Match.objects.filter(pk__in=games))):
            game = games[match.pk]
            if not await self._start_table(match, game.ledger, [each.bot for each in game.sides]):
                self._stale |= game.status == Match.Status.PLAYING

    def _tend_tables(self) -> None:
        assert self._lesson is not None
        self._untended = False
        brief(self._tables, self._lesson, self._online(), self._away)

    async def _show(self) -> None:
        assert self._lesson is not None
        lesson, self._unshown = self._lesson, False
        if lesson.ended:
            leaving = tuple(self._screens)
            kept = Device.objects.filter(pk__in=[each.device for each in leaving])
            moved: set[int] = await database.read(partial(set, kept.values_list("pk", flat=True)))
            for screen in leaving:
                await screen.close("moved" if screen.device in moved else "ended")
        screens = [each for each in self._screens if each.open]
        audiences = await show_lesson(
            lesson, screens, self._online(), self._stuck, self._projected.frame
        )
        before, self._audiences = self._audiences, audiences
        for match_id, table in self._tables.items():
            if audiences.get(match_id) != before.get(match_id):
                table.refresh()

    def audience(self, match_id: int) -> list[tuple[Screen, Viewer]]:
        return self._audiences.get(match_id, [])

    def _online(self) -> set[int]:
        return self._connected() | (self._peers.devices if self._peers else set())

    def _connected(self) -> set[int]:
        return {screen.device for screen in self._screens if screen.device and screen.open}
