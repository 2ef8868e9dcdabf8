"""One child's practice at play: their screens, and the table of the step that they have reached."""

import asyncio
import logging
import time
from functools import lru_cache, partial
from typing import NamedTuple

from django.db import Error as DatabaseError

from competitions.live import database, desk
from competitions.live.batch import Sender
from competitions.live.first_move import note_met
from competitions.live.host import Answer, TableHost, first_answer, reply
from competitions.live.practice.stage import Stage, reach
from competitions.live.protocol import MakeMove, MeetInput, PickMeant
from competitions.live.screen import Screen
from competitions.live.table import Table
from competitions.matches.models import Attempt, Entry, Match
from competitions.matches.statements import execute, naming
from competitions.practice.learner import Learner
from competitions.practice.models import PracticeStep
from games.flow.course import Course
from games.inputs import Control, Play
from games.views import Message, Viewer

logger = logging.getLogger(__name__)

MOST_SCREENS = 3
AT_THE_DESK = 2
"""The most practice steps drafted at once, which leaves the desk's other threads to lessons."""
STORE_EVERY_SECONDS = 30

Asked = MakeMove | PickMeant | MeetInput
_CHILD = Viewer("seat", 0)
_STORE_SECONDS = naming(PracticeStep)(
    "UPDATE {practicestep} SET seconds = %s WHERE id = %s AND seconds < %s"
)
_rooms: dict[int, "PracticeRoom"] = {}


class _Arrival(NamedTuple):
    screen: Screen
    learner: Learner
    do: str


async def room_for(pupil_id: int) -> "PracticeRoom":
    # A closing room is still writing its last entries, which the new one must read.
    while (room := _rooms.get(pupil_id)) and room.closing and not room.task.done():
        await asyncio.wait([room.task])
    if room is None or room.task.done():
        room = _rooms[pupil_id] = PracticeRoom(pupil_id)
        room.task.add_done_callback(lambda _: _rooms.get(pupil_id) is room and _rooms.pop(pupil_id))
    return room


@lru_cache(maxsize=1)
def _turns_at_the_desk(_loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    return asyncio.Semaphore(AT_THE_DESK)


class PracticeRoom(TableHost):
    """Plays one session, on all of the child's screens.

    A screen that asks for another closes them.
    """

    def __init__(self, pupil_id: int) -> None:
        super().__init__(f"The practice of pupil {pupil_id}", logging.LoggerAdapter(logger))
        self._pupil_id = pupil_id
        self._arrivals: list[_Arrival] = []
        self._playing: list[Screen] = []
        """The screens that have been let into the session."""
        self._requests: list[tuple[Screen, Asked]] = []
        self._learner: Learner | None = None
        self._stage: Stage | None = None
        self._stored = 0
        self._time_up_at: int | None = None
        """The log's `seq` when the daily cap was reached."""

    async def enter(self, screen: Screen, learner: Learner, do: str) -> None:
        others = [each for each in self._screens if each.open]
        self._screens.append(screen)
        self._arrivals.append(_Arrival(screen, learner, do))
        self._wake.set()
        await screen.beat()
        if len(others) >= MOST_SCREENS:
            await others[0].close("replaced")

    def leave(self, screen: Screen) -> None:
        """Stops the clock at once, since the room's task may be waiting for the desk."""
        super().leave(screen)
        self._watch_screens()

    def ask(self, screen: Screen, learner: Learner, request: Asked) -> None:
        """A move goes straight to the table. The learner is as the database has them now."""
        if screen in self._playing:
            self._learner = learner
        if not self._pass_on(screen, request):
            self._requests.append((screen, request))
            self._wake.set()

    def audience(self, match_id: int) -> list[tuple[Screen, Viewer]]:
        return [(screen, _CHILD) for screen in self._playing]

    def committed(self, match_id: int, seq: int) -> None:
        """Notes when the cap is reached.

        `table.seq` has not advanced yet, so this commit counts.
        """
        if self._is_past_the_cap() and (table := self._table):
            self._time_up_at = table.seq if self._time_up_at is None else self._time_up_at
            self._wake.set()

    @property
    def _table(self) -> Table | None:
        return self._tables.get(self._stage.match.pk) if self._stage else None

    def _pass_on(self, screen: Screen, request: Asked) -> bool:
        if not isinstance(request, MakeMove):
            return False
        table = self._tables.get(request.match) if screen in self._playing else None
        if table is None or table.task.done():
            return False
        play = Play(table.clock.now(), 0, request.move, request.thought, screen.allowance)
        table.submit(play, Sender(screen, request.key, (self._pupil_id,)))
        return True

    async def _step(self) -> bool:
        self._watch_screens()
        while self._arrivals:
            if self._arrivals[0].screen.open:
                await self._let_in(*self._arrivals[0])
            del self._arrivals[0]
        await self._store_seconds()
        if self._learner and self._stage and self._step_is_over():
            await self._take_up(await self._reach(self._learner, self._stage.do))
        await self._keep_to_the_cap()
        waiting = [each.screen for each in self._arrivals]
        for screen, request in [(by, each) for by, each in self._requests if by not in waiting]:
            self._requests.remove((screen, request))
            await reply(screen, request.key, await self._answer(screen, request))
        return False

    def _watch_screens(self) -> None:
        """The clock runs only while the child is connected."""
        if self._screens:
            self._occupied = time.monotonic()
        self._screens = [each for each in self._screens if each.open]
        self._playing = [each for each in self._playing if each.open]
        if (table := self._table) and not self.closed:
            table.hold(None if self._playing else "waiting")

    def _step_is_over(self) -> bool:
        table, ended = self._table, bool(self._stage and self._stage.ended)
        return not ended and (table is None or table.over or table.task.done())

    async def _reach(self, learner: Learner, do: str) -> Stage | str:
        await self._store_seconds(now=True)
        async with _turns_at_the_desk(asyncio.get_running_loop()):
            return await desk.ask(partial(reach, learner, do))

    async def _let_in(self, screen: Screen, learner: Learner, do: str) -> None:
        stage = await self._reach(learner, do)
        if isinstance(stage, str):
            return await screen.close(stage)
        if self._stage and self._stage.do != stage.do:
            await self._send_away("replaced")
        self._learner = learner
        return await self._take_up(stage, screen)

    async def _send_away(self, reason: str) -> None:
        for screen in self._playing:
            await screen.close(reason)

    async def _take_up(self, stage: Stage | str, newcomer: Screen | None = None) -> None:
        if isinstance(stage, str):
            self._learner = None
            return await self._send_away(stage)
        table = self._tables.get(stage.match.pk)
        ended_elsewhere = table and not table.over and stage.match.status != Match.Status.PLAYING
        if table is None or table.task.done() or ended_elsewhere:
            await self._store_seconds(now=True)
            # With no stage, `_watch_screens` cannot restart the old table's clock.
            self._stage = None
            await self._stop_tables()
            self._tables.clear()
            self._stage, self._stored, self._time_up_at = stage, stage.seconds, None
            await self._start_table(stage.match, stage.ledger, stage.bots)
        else:
            # The child may have played on through another server since they were last here.
            table.reached(table.seq + 1)
        self._stage = stage
        self._playing += [newcomer] if newcomer else []
        for screen in self._playing:
            await screen.show("lesson", stage.frame, stage.frame)
        self._watch_screens()
        if table := self._table:
            table.refresh()
        return None

    async def _store_seconds(self, now: bool = False) -> None:
        """Saves the time played when the clock stops, and now and then in case of a crash."""
        if not (self._stage and (table := self._table)):
            return
        seconds = (table.at if table.over else table.clock.now()) // 1000
        due = now or table.over or table.held or seconds >= self._stored + STORE_EVERY_SECONDS
        if due and seconds > self._stored:
            values = (seconds, self._stage.step_id, seconds)
            await database.write(partial(execute, _STORE_SECONDS, values))
            self._stored = seconds

    def _is_past_the_cap(self) -> bool:
        table, stops_at = self._table, self._stage.stops_at if self._stage else None
        return bool(table and stops_at is not None and table.clock.now() >= stops_at)

    async def _keep_to_the_cap(self) -> None:
        """Past the daily cap, ends the game between rounds, and never during an answer."""
        if not (self._is_past_the_cap() and (table := self._table)) or table.over:
            return
        if table.state.phase == "result" or await self._has_answered_once_more(table):
            table.submit(Control(table.clock.now(), "end"))

    async def _has_answered_once_more(self, table: Table) -> bool:
        """In a game with no set rounds: whether the child has answered since the cap."""
        continuous = isinstance(table.game, Course) and table.game.continuous
        if not continuous or self._time_up_at is None:
            return False
        since = Attempt.objects.filter(seat=table.ledger.seat_ids[0], seq__gt=self._time_up_at)
        return await database.read(since.exists)

    async def _answer(self, screen: Screen, request: Asked) -> Answer:
        if screen not in self._playing or self._pass_on(screen, request):
            return None
        try:
            if isinstance(request, PickMeant):
                return await self._record_meant(screen, request)
            if isinstance(request, MeetInput):
                await database.write(partial(note_met, [self._pupil_id], request.input))
                return 0
            theirs = Entry.objects.filter(match__practice_step__session__pupil=self._pupil_id)
            return await first_answer(
                theirs.filter(match=request.match), Sender(screen, request.key)
            )
        except DatabaseError as error:
            self._log.warning("%s could not be saved: %s", self._name, error)
            return Message("refused.not-saved")
