"""One live match: a task that applies its inputs, commits them, and only then tells anyone."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from django.db import Error as DatabaseError
from django.db import IntegrityError

from competitions.live import database
from competitions.live.alarm import Alarm
from competitions.live.audience import Audience
from competitions.live.batch import Batch, Sender, Waiting
from competitions.live.clock import MatchClock
from competitions.live.crews import Crew, Crews
from competitions.live.screen import Screen
from competitions.live.thinking import think
from competitions.matches.log import (
    LogContext,
    Logged,
    Replayed,
    entries_after,
    interrupt,
    prepare,
    tablet_of,
)
from games.bots import Bots, Strength
from games.copying import replace
from games.game import Refused
from games.inputs import Amend, Away, Control, Decide, Input, Join, Play, Tick
from games.stars.jars import Jars
from games.stuck.watch import Watch
from games.views import Message, Viewer
from games.words.meant import offers_for
from games.words.rules import LetterRules

logger = logging.getLogger(__name__)

COUNTDOWN_MS = 3000
RESTART_COUNTDOWN_MS = 5000
"""The countdown after a restart is longer, because the tablets are still reconnecting."""
RETRY_SECONDS = 1
CLOCK_SLACK_MS = 250


class Host(Protocol):
    """What a table needs of its room."""

    def audience(self, match_id: int) -> Iterable[tuple[Screen, Viewer]]: ...
    def committed(self, match_id: int, seq: int) -> None: ...
    def finished(self) -> None: ...
    def reread(self) -> None: ...


class Table:
    def __init__(
        self,
        ledger: LogContext,
        replayed: Replayed,
        bots: Mapping[int, Strength],
        host: Host,
        seconds: Callable[[], float] = time.monotonic,
    ) -> None:
        self.ledger = ledger
        self.game = replayed.game
        self.restored = replayed.seq > 0
        self._strengths = bots
        self.watch = Watch(self.game, bots)
        self.jars = replayed.jars or Jars(self.game)
        self._host = host
        self._log = logging.LoggerAdapter(logger, {"match": ledger.match_id})
        self._queue: list[Waiting] = []
        self._behind = False
        self._clashed_at = -1
        self.crews = Crews(self.game)
        self._audience = Audience(ledger.match_id, partial(host.audience, ledger.match_id))
        self._fault: Exception | None = None
        self._offered: dict[int, tuple[int, list[str]]] = {}
        """By device, its latest refused word's `seq`, and the corrections that it was offered."""
        self._alarm = Alarm()
        self._closing = False
        self._counting_down = False
        self._unshown = True
        self._moved: set[int | None] = set()
        """The seats that need new views, when a move changed nobody else's. None is the staff."""
        self._hold: str | None = "new"
        self._countdown = RESTART_COUNTDOWN_MS if self.restored else 0
        self.clock = MatchClock(replayed.at, seconds)
        self.state: Any = replayed.state
        self.seq, self.at, self._keys = replayed.seq, replayed.at, replayed.keys
        self.seats = replayed.seats
        self.tally = replayed.tally
        self.away: tuple[int, ...] | None = None if replayed.seq else ()
        rules = self.state.rules
        ours = rules.vocabulary if isinstance(rules, LetterRules) else None
        self._word_rules = ours and (ours.allowed, ours.blocked)
        self._seed = replayed.seed
        self._wake_bots()
        self.task = asyncio.create_task(self._run())

    def _wake_bots(self) -> None:
        self._bots = Bots(self.game, self._strengths, f"{self._seed}:{self.seq}")

    @property
    def over(self) -> bool:
        return self.game.deadline(self.state) is None

    def submit(self, given: Input, sender: Sender | None = None) -> None:
        self._queue.append(Waiting(given, sender, sender.client_key if sender else None))
        self._alarm.ring()

    def add_seat(self, join: Join) -> None:
        self._queue.append(Waiting(join, key=f"seat:{self.seats}"))
        self.seats += 1
        self._alarm.ring()

    def reached(self, seq: int) -> None:
        """Catches up with the log, which another process may have written as far as `seq`."""
        if seq > self.seq:
            self._behind = True
            self._alarm.ring()

    def keep_time(self, ms: int) -> None:
        """Jumps to `ms` if another process's clock for this match is clearly ahead."""
        if self._hold is None and not self.over and ms > self.clock.now() + CLOCK_SLACK_MS:
            self.clock.catch_up(ms)
            self._show_again()

    def _show_again(self) -> None:
        """Screens count down by themselves, and must be told when the clock has jumped."""
        self._audience.forget()
        self.refresh()

    def refresh(self) -> None:
        """Sends views again, because someone new is watching or may now see something else."""
        self._unshown = True
        self._alarm.ring()

    def set_crews(self, crews: list[Crew]) -> None:
        if self.crews.change(crews, self.state):
            self.refresh()

    def amend(self, allowed: tuple[str, ...], blocked: tuple[str, ...]) -> None:
        """Tells a letter game of any change to the words that its class allows and blocks."""
        if self._word_rules not in (None, now := (frozenset(allowed), frozenset(blocked))):
            self._word_rules = now
            self.submit(Amend(self.clock.now(), allowed, blocked))

    def was_offered(self, device: int | None, seq: int, word: str) -> bool:
        offered_at, words = self._offered.get(device or 0, (0, []))
        return seq == offered_at and word in words

    def fail(self, error: Exception) -> None:
        """Interrupts the match, for an error that its game raised outside the table's task."""
        self._fault = error
        self._alarm.ring()

    @property
    def held(self) -> str | None:
        return self._hold

    def hold(self, reason: str | None) -> None:
        """Stops the clock and covers the cards; with None, counts down and carries on."""
        if reason == self._hold or self.over:
            return
        self._hold = reason
        if reason is None:
            self.clock.start(self._countdown)
        elif not self.clock.stopped:
            self.clock.stop()
            self.submit(Tick(self.clock.now()))
        if reason is None or not self.restored:
            self._countdown = COUNTDOWN_MS
        self.restored = self.restored and reason is not None
        self.refresh()

    def close(self) -> None:
        """Finishes with what is queued, and stops."""
        self._closing = True
        self._alarm.ring()

    async def _run(self) -> None:
        try:
            while True:
                await self._step()
                if self._closing and not self._queue:
                    return
                await self._sleep()
        except Exception:
            self._log.exception("Match %s was interrupted by a fault", self.ledger.match_id)
            # If this write fails too, the room replays the match from its log.
            with suppress(DatabaseError):
                await database.write(partial(interrupt, self.ledger.match_id))
            for each in self._queue:
                if each.sender:
                    await each.sender.screen.refuse(each.sender.key, Message("refused.over"))
            self._host.reread()
        finally:
            self._alarm.set(None)

    async def _sleep(self) -> None:
        wait = None
        if self._counting_down:
            wait = self.clock.countdown
        elif self.clock.running and not self.over:
            if self._strengths:
                await think(partial(self._bots.look, self.state, self.clock.now()))
            due = (self.game.deadline(self.state), self._bots.due())
            wait = min(at for at in due if at is not None) - self.clock.now()
        await self._alarm.wait(None if wait is None else (wait + 1) / 1000)

    async def _step(self) -> None:
        """Inputs leave the queue only once they have been answered."""
        if self._fault:
            raise self._fault
        queue = self._queue[:]
        try:
            if self._behind:
                await self._follow_log()
            batch = Batch(self.game, self.state, self.seq, self.at)
            now = self.clock.now()
            if self._may_deal(queue, now):
                answers = await think(lambda: self._work(batch, queue, self.clock.now()), long=True)
            else:
                answers = self._work(batch, queue, now)
            refused = batch.refused_words()
            if batch.logged:
                await self._commit(batch, slow=bool(refused))
        except DatabaseError as error:
            await self._recover(error)
            return
        del self._queue[: len(queue)]
        senders = (each.sender for each in queue)
        await self._answer([(s, a) for s, a in zip(senders, answers, strict=True) if s], refused)
        if self.watch.unsolved:
            await self._help_those_who_missed()

    async def _answer(
        self, answers: list[tuple[Sender, int | Message]], refused_words: Mapping[int, str]
    ) -> None:
        """Sends views and then replies. In protocol 2, a view carries its sender's acks.

        A refused word's ack goes separately, since the suggested corrections must come before it.
        """
        acks: dict[Screen, list[str]] = {sender.screen: [] for sender, _answer in answers}
        for sender, answer in answers:
            if isinstance(answer, int) and answer not in refused_words:
                acks[sender.screen].append(sender.key)
        # A refusal changes nothing, so a flood of them costs no views.
        changed = self._unshown or self._counting_down or self._moved
        acked_by_view = await self._show(acks) if changed else set()
        for sender, answer in answers:
            if isinstance(answer, Message):
                await sender.screen.refuse(sender.key, answer, answer.key == "refused.paused")
            elif answer in refused_words:
                await self._offer_meant(sender.screen, answer, refused_words[answer])
                await sender.screen.acknowledge(sender.key, answer)
            elif sender.screen not in acked_by_view:
                await sender.screen.acknowledge(sender.key, answer)

    async def _help_those_who_missed(self) -> None:
        """Finds answers to show after a miss. It runs last, so that no view or ack waits for it."""
        try:
            shown = any(miss.shown for miss in self.watch.unsolved)
            found = await think(self.watch.search) if shown else self.watch.search()
        except Exception:
            # The game itself is sound, so it goes on.
            self._log.exception("Match %s could not show an answer", self.ledger.match_id)
            found = [None] * len(self.watch.unsolved)
        self._moved |= self.watch.settle(found)
        if self._moved:
            await self._show({})

    def _may_deal(self, queue: list[Waiting], now: int) -> bool:
        """Whether a whole class may be about to get equal hands, which takes a search."""
        if not self.game.whole_class or self.state.phase == "play":
            return False
        due = self.game.deadline(self.state)
        hurried = any(
            isinstance(each.given, Control) and each.given.name == "next" for each in queue
        )
        return due is not None and (hurried or due <= now)

    def _work(self, batch: Batch, queue: list[Waiting], now: int) -> list[int | Message]:
        answers = [self._take(batch, *each) for each in queue]
        if self.clock.running:
            batch.catch_up(now)
            while self._strengths and (play := self._bots.take(now)):
                self._take(batch, play)
        return answers

    async def _offer_meant(self, screen: Screen, seq: int, word: str) -> None:
        words = await think(partial(offers_for, word, self.state.rules.words))
        self._offered[screen.device or 0] = (seq, words)
        await screen.offer_meant(self.ledger.match_id, seq, word, words)

    def _take(
        self, batch: Batch, given: Input, sender: Sender | None = None, key: str | None = None
    ) -> int | Message:
        """Applies one input, and returns its `seq` or its refusal.

        A repeated key gets the same `seq`.
        """
        if key and (seq := self._keys.get(key) or batch.keys.get(key)):
            return seq
        if isinstance(given, Play) and not self.clock.running and not self.over:
            return Message("refused.paused")
        try:
            if not isinstance(given, Tick):
                batch.catch_up(given.at)
            if isinstance(given, Play) and sender:
                device = sender.screen.device or 0
                given = self.crews.route(given, batch.state, device, sender.pupils)
            batch.apply(given, key, sender.pupils if sender else ())
        except Refused as refusal:
            return refusal.message
        return batch.seq

    async def _commit(self, batch: Batch, slow: bool) -> None:
        """`slow` prepares the rows on a thread, since diagnosing a misspelling is a search."""
        jars = self.jars.copy()
        logged = self._award_stars(batch, jars)
        ready = partial(prepare, self.ledger, logged, self.game.outcome(batch.state))
        await database.log(await think(ready) if slow else ready())
        self.jars = jars
        self._host.committed(self.ledger.match_id, batch.seq)
        self._advance(batch)

    def _award_stars(self, batch: Batch, jars: Jars) -> list[Logged]:
        """Updates `jars` with the batch's answers, and returns its entries with their stars.

        An answer that copies a solution shown after a miss is also marked as hinted.
        """
        entries = []
        for logged, (before, given, _step) in zip(batch.logged, batch.steps, strict=True):
            events = self.watch.marked(given, logged.events)
            stars = jars.note(before, given, events, tablet_of(logged.key))
            same = events is logged.events and not stars
            entries.append(logged if same else replace(logged, events=events, stars=stars))
        return entries

    async def _follow_log(self) -> None:
        """Applies missed entries: another process's, or a commit's that only seemed to fail."""
        self._behind = False
        batch = Batch(self.game, self.state, self.seq, self.at)
        for _seq, given, key in await database.read(
            partial(entries_after, self.ledger.match_id, self.seq)
        ):
            batch.apply(given, key)
            if isinstance(given, Away):
                self.away = given.seats
        self.clock.catch_up(batch.at)
        self._award_stars(batch, self.jars)
        self._advance(batch)

    def _advance(self, batch: Batch) -> None:
        """Makes a committed batch the table's state, and notes whose views it changed."""
        inputs = [each.input for each in batch.logged]
        plays = [each.seat for each in inputs if isinstance(each, Play)]
        only_plays = bool(plays) and len(plays) == len(inputs)
        if only_plays and self.game.is_unseen(self.state, batch.state):
            self._moved.update(plays)
        elif only_plays and self.game.is_private(self.state, batch.state):
            self._moved.update(plays, [None])
        else:
            self._unshown |= bool(inputs)
        self.state, self.seq, self.at = batch.state, batch.seq, batch.at
        self._keys |= batch.keys
        for each in batch.logged:
            self.tally.note(each.input, each.events)
        for step in batch.steps:
            self.watch.note(*step)
        if any(isinstance(each.input, Decide) for each in batch.logged):
            self._host.reread()
        if batch.logged and self.over:
            self._host.finished()

    async def _recover(self, error: DatabaseError) -> None:
        """Handles a failed commit. If another writer took the `seq`, it retries at once.

        Otherwise it stops the clock for a moment, and tells the senders to retry.
        """
        raced = isinstance(error, IntegrityError) and self._clashed_at != self.seq
        self._behind, self._clashed_at = True, self.seq
        self._wake_bots()
        self._alarm.ring()
        if raced:
            return
        self._log.warning("Match %s could not be saved: %s", self.ledger.match_id, error)
        # No round runs out while answers cannot be saved.
        if running := self.clock.running:
            self.clock.stop()
        queue, self._queue = self._queue, []
        self._queue = [each for each in queue if not (each.sender or self._closing)]
        for sender in (each.sender for each in queue if each.sender):
            await sender.screen.refuse(sender.key, Message("refused.not-saved"), retry=True)
        await asyncio.sleep(RETRY_SECONDS)
        if running and self._hold is None and self.clock.stopped:
            self.clock.start(0)
        self._show_again()

    async def _show(self, asked: Mapping[Screen, list[str]]) -> set[Screen]:
        seats = None if self._unshown or self._counting_down else self._moved
        self._counting_down = not (self._hold or self.over) and self.clock.countdown > 0
        self._unshown, self._moved = False, set()
        return await self._audience.show(self, seats, asked)
