"""One live match: a task that applies its inputs, commits them, and only then tells anyone."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from django.db import Error as DatabaseError

from competitions.live import database
from competitions.live.clock import MatchClock
from competitions.live.crews import Crew
from competitions.live.screen import Screen
from competitions.live.thinking import think
from competitions.matches.log import Ledger, Logged, Replayed, append, interrupt, replay
from competitions.matches.models import Match
from games.bots import Bots, Strength
from games.events import Attempt
from games.game import Refused
from games.inputs import Amend, Decide, Input, Join, Play, Tick
from games.views import Message, View, Viewer
from games.words.meant import offers_for
from games.words.rules import LetterRules

logger = logging.getLogger(__name__)

COUNTDOWN_MS = 3000
RESTART_COUNTDOWN_MS = 5000
"""Longer, because the tablets are still finding the server again."""
RETRY_SECONDS = 1


@dataclass(frozen=True)
class Sender:
    screen: Screen
    key: str
    pupils: tuple[int, ...] = ()

    @property
    def client_key(self) -> str:
        return f"{self.screen.device or 'staff'}:{self.key}"


class _Batch:
    """Inputs applied to a draft of the state. None of it is real until it is committed."""

    def __init__(self, table: "Table") -> None:
        self.game, self.state = table.game, table.state
        self.seq, self.at = table.seq, table.at
        self.logged: list[Logged] = []
        self.keys: dict[str, int] = {}

    def apply(self, given: Input, sender: Sender | None = None) -> None:
        given = msgspec.structs.replace(given, at=max(given.at, self.at))
        step = self.game.apply(self.state, given)
        self.state, self.seq, self.at = step.state, self.seq + 1, given.at
        key, pupils = (sender.client_key, sender.pupils) if sender else (None, ())
        self.logged.append(Logged(self.seq, given, step.events, key, pupils))
        if key:
            self.keys[key] = self.seq

    def catch_up(self, now: int) -> None:
        deadline = self.game.deadline(self.state)
        if deadline is not None and deadline <= now:
            self.apply(Tick(now))


class Table:
    def __init__(
        self,
        ledger: Ledger,
        replayed: Replayed,
        bots: Mapping[int, Strength],
        audience: Callable[[], Iterable[tuple[Screen, Viewer]]],
        changed: Callable[[], None],
    ) -> None:
        self.ledger = ledger
        self.game = replayed.game
        self.restored = replayed.seq > 0
        self._strengths = bots
        self._audience = audience
        self._changed = changed
        self._queue: list[tuple[Input, Sender | None]] = []
        self._crews: list[Crew] = []
        self._offered: dict[int, tuple[int, list[str]]] = {}
        """By device, its latest refused word's place in the log, and what it may have meant."""
        self._wake = asyncio.Event()
        self._closing = False
        self._counting_down = False
        self._hold: str | None = "new"
        self._countdown = RESTART_COUNTDOWN_MS if self.restored else 0
        self.clock = MatchClock(replayed.at)
        self._adopt(replayed)
        self.task = asyncio.create_task(self._run())

    def _adopt(self, replayed: Replayed) -> None:
        self.state: Any = replayed.state
        self.seq, self.at, self._keys = replayed.seq, replayed.at, replayed.keys
        self.seats = replayed.seats + sum(isinstance(given, Join) for given, _ in self._queue)
        self.away: tuple[int, ...] | None = None if replayed.seq else ()
        rules = self.state.rules
        ours = rules.vocabulary if isinstance(rules, LetterRules) else None
        self._word_rules = ours and (ours.allowed, ours.blocked)
        self._bots = Bots(self.game, self._strengths, f"{replayed.seed}:{replayed.seq}")

    @property
    def over(self) -> bool:
        return self.game.deadline(self.state) is None

    def submit(self, given: Input, sender: Sender | None = None) -> None:
        self._queue.append((given, sender))
        self._wake.set()

    def refresh(self) -> None:
        """Someone new is watching, or may now see something else."""
        self._wake.set()

    def set_crews(self, crews: list[Crew]) -> None:
        if crews != self._crews:
            self._crews = crews
            self._wake.set()

    def amend(self, allowed: tuple[str, ...], blocked: tuple[str, ...]) -> None:
        """Tells a letter game of any change to the words that its class allows and blocks."""
        if self._word_rules not in (None, now := (frozenset(allowed), frozenset(blocked))):
            self._word_rules = now
            self.submit(Amend(self.clock.now(), allowed, blocked))

    def was_offered(self, device: int | None, seq: int, word: str) -> bool:
        offered_at, words = self._offered.get(device or 0, (0, []))
        return seq == offered_at and word in words

    def _crew(self, seat: int | None) -> Crew | None:
        return self._crews[seat] if seat is not None and seat < len(self._crews) else None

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
        self._wake.set()

    def close(self) -> None:
        """Finishes with what is queued, and stops."""
        self._closing = True
        self._wake.set()

    async def _run(self) -> None:
        try:
            while True:
                self._wake.clear()
                await self._step()
                if self._closing and not self._queue:
                    return
                await self._sleep()
        except Exception:
            logger.exception("Match %s was interrupted by a fault", self.ledger.match_id)
            await database.write(partial(interrupt, self.ledger.match_id))
            self._changed()

    async def _sleep(self) -> None:
        wait = None
        if self._counting_down:
            wait = self.clock.countdown
        elif self.clock.running and not self.over:
            if self._strengths:
                await think(partial(self._bots.look, self.state, self.clock.now()))
            due = (self.game.deadline(self.state), self._bots.due())
            wait = min(at for at in due if at is not None) - self.clock.now()
        timer = None
        if wait is not None:
            timer = asyncio.get_running_loop().call_later((wait + 1) / 1000, self._wake.set)
        await self._wake.wait()
        if timer:
            timer.cancel()

    async def _step(self) -> None:
        queue, self._queue = self._queue, []
        batch = _Batch(self)
        work = partial(self._work, batch, queue)
        # Between rounds, a whole class may be about to get equal hands, which takes a search.
        dealing = self.game.whole_class and self.state.phase != "play"
        answers = await think(work) if dealing else work()

        if batch.logged and not await self._commit(batch):
            for sender, _ in answers:
                if sender:
                    await sender.screen.refuse(sender.key, Message("refused.not-saved"), retry=True)
            await asyncio.sleep(RETRY_SECONDS)
            await self._reload()
            answers = []
        await self._show()
        refused = {
            each.seq: word for each in batch.logged if (word := _refused_word(each)) is not None
        }
        for sender, answer in answers:
            if sender and isinstance(answer, int) and answer in refused:
                await self._offer_meant(sender.screen, answer, refused[answer])
            if sender and isinstance(answer, Message):
                retry = answer.key == "refused.paused"
                await sender.screen.refuse(sender.key, answer, retry)
            elif sender and isinstance(answer, int):
                await sender.screen.acknowledge(sender.key, answer)

    def _work(
        self, batch: _Batch, queue: list[tuple[Input, Sender | None]]
    ) -> list[tuple[Sender | None, int | Message]]:
        answers = [(sender, self._take(batch, given, sender)) for given, sender in queue]
        if self.clock.running:
            now = self.clock.now()
            batch.catch_up(now)
            while play := self._bots.take(now):
                self._take(batch, play, None)
        return answers

    async def _offer_meant(self, screen: Screen, seq: int, word: str) -> None:
        words = await think(partial(offers_for, word, self.state.rules.words))
        self._offered[screen.device or 0] = (seq, words)
        await screen.offer_meant(self.ledger.match_id, seq, word, words)

    def _take(self, batch: _Batch, given: Input, sender: Sender | None) -> int | Message:
        """The input's place in the log, or why it was refused."""
        if sender and (
            seq := self._keys.get(sender.client_key) or batch.keys.get(sender.client_key)
        ):
            return seq
        if isinstance(given, Play) and not self.clock.running and not self.over:
            return Message("refused.paused")
        try:
            if not isinstance(given, Tick):
                batch.catch_up(given.at)
            if isinstance(given, Play) and sender and (crew := self._crew(given.seat)):
                turn = self.game.view(batch.state, Viewer("seat", given.seat)).turn
                given = crew.route(given, turn, sender.screen.device or 0, sender.pupils)
            batch.apply(given, sender)
        except Refused as refusal:
            return refusal.message
        return batch.seq

    async def _commit(self, batch: _Batch) -> bool:
        outcome = self.game.outcome(batch.state)
        try:
            await database.write(partial(append, self.ledger, batch.logged, outcome))
        except DatabaseError as error:
            logger.warning("Match %s could not be saved: %s", self.ledger.match_id, error)
            return False
        self.state, self.seq, self.at = batch.state, batch.seq, batch.at
        self._keys |= batch.keys
        if outcome or any(isinstance(each.input, Decide) for each in batch.logged):
            self._changed()
        return True

    async def _reload(self) -> None:
        """After a failed commit the log is the truth: another writer may have added to it."""
        try:
            replayed = await database.read(
                lambda: replay(Match.objects.get(pk=self.ledger.match_id))
            )
        except DatabaseError:
            return
        if replayed is None:
            raise RuntimeError("the log no longer replays")
        self._adopt(replayed)
        self._changed()

    async def _show(self) -> None:
        countdown = self.clock.countdown
        hold = None if self.over else self._hold or ("countdown" if countdown else None)
        frame = {
            "type": "view",
            "match": self.ledger.match_id,
            "seq": self.seq,
            "now": self.clock.now(),
            "hold": hold,
            "countdown": countdown,
        }
        self._counting_down = hold == "countdown"
        views: dict[Viewer, View] = {}
        for screen, viewer in self._audience():
            if viewer not in views:
                view = self.game.view(self.state, viewer)
                views[viewer] = view.covered() if hold else view
            view = views[viewer]
            crew = self._crew(viewer.seat)
            lead = crew and crew.lead(view.turn)
            whole = frame | {"view": view, "lead": lead and lead[0]}
            await screen.show(self.ledger.match_id, (viewer, hold, view, lead), whole)


def _refused_word(logged: Logged) -> str | None:
    attempts = (event for event in logged.events if isinstance(event, Attempt))
    return next((attempt.answer for attempt in attempts if attempt.refused_word), None)
