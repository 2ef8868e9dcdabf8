"""A school at play: its lessons, a teacher who keeps starting games, and the children's moves."""

import asyncio
import random
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager, suppress

import httpx
import msgspec

from games.dice import Dice
from games.inputs import Pick, Press, Sum
from games.registry import GAMES
from games.views import BuildSum, BuildWord, Button, Call, PickCards, View
from tests.benchmarks.lessons import open_lessons
from tests.benchmarks.link import Link
from tests.benchmarks.tablets import Tablet
from tests.benchmarks.timing import on_schedule, percentile, until

TABLE = 4
CLASS = 28
MEAN_SECONDS = 2
LONGEST_SECONDS = 3600
PATIENCE_SECONDS = 5
"""How long a teacher waits for a game to appear before pressing Start again."""
MIX = {
    "slap-match": {"judge": "most-cards", "round_seconds": 20},
    "two-quick": {"card_seconds": 1},
    "number-panic": {},
    "word-line": {},
}
WRONG = {"slap-match": 0.1, "number-panic": 0.5, "word-line": 0.5}
"""The share of wrong answers, and in Line of swaps. Each one costs a wait, or a turn."""


class _Viewed(msgspec.Struct):
    view: View


view_in = msgspec.json.Decoder(_Viewed).decode


def mix(count):
    """Plans of lessons, with a quarter of the tables at each game as nearly as can be."""
    tables, plans = count // TABLE, []
    for place, (slug, options) in enumerate(MIX.items()):
        theirs = TABLE * len(range(place, tables, len(MIX)))
        for first in range(0, theirs, CLASS):
            plans.append((min(CLASS, theirs - first), slug, options | {"table_size": TABLE}))
    random.Random(0).shuffle(plans)
    return plans


class Lesson:
    def __init__(self, pk, grade, form, tokens=()):
        self.pk, self.form, self.tokens = pk, form, tokens
        self.game = GAMES[form["game"]]
        self.rules = self.game.usual_rules(grade)
        self.tablets, self.staff = [], []

    def move_for(self, tablet, dice):
        """Something that the rules will take: a right answer, a wrong one, a call or a pass."""
        view, wrong = view_in(tablet.text).view, WRONG.get(self.game.slug, 0)
        asked = view.actions[0] if view.actions else Button("pass")
        if isinstance(asked, BuildSum):
            # Any right sum is taken, and a short one is quicker to find.
            asked = msgspec.structs.replace(asked, fewest=2, longest_wins=False)
            view = msgspec.structs.replace(view, actions=(asked, *view.actions[1:]))
        if isinstance(asked, Call):
            move = Press(view.cue, "oy")
        elif isinstance(asked, BuildWord) and dice.chance(wrong):
            move = Press(view.cue, "swap", dice.pick(view.cards("hand")).id)
        elif isinstance(asked, BuildSum) and dice.chance(wrong):
            first, second = dice.sample(view.cards("hand"), 2)
            move = Sum(view.cue, (first.id, second.id, "+"))
        elif isinstance(asked, PickCards) and dice.chance(wrong) and len(view.cards("pool")) > 2:
            move = Pick(view.cue, tuple(card.id for card in dice.sample(view.cards("pool"), 3)))
        else:
            fresh = (m for m in self.game.suggest(view, self.rules, dice) if m not in tablet.made)
            move = next(fresh, Press(view.cue, "pass"))
        tablet.made.append(move)
        return msgspec.to_builtins(move)


class School:
    def __init__(self, install, plans, protocol=2, opener=open_lessons):
        made = opener(plans)
        self.install, self.protocol, self.teacher_id = install, protocol, made["teacher"]
        self.cookie = f"oyclass_session={made['session']}; oyclass_csrf={made['csrf']}"
        self._headers = {"Cookie": self.cookie, "X-CSRFToken": made["csrf"], "Origin": install.url}
        self.lessons, self.tablets = [Lesson(**each) for each in made["lessons"]], []
        self.starting, self.games_started = True, 0
        self.lateness = []
        """For each move, when it was due and how long after that the load generator sent it."""

    def tablet(self, lesson, token, _place, protocol=None):
        url, tls = self.install.url, self.install.tls
        return Tablet(url, lesson.pk, token, tls=tls, protocol=protocol or self.protocol)

    def new_browser(self):
        """An HTTP client that is signed in as the teacher."""
        options = {"headers": self._headers, "verify": self.install.tls or False, "timeout": 60}
        return httpx.AsyncClient(base_url=self.install.url, trust_env=False, **options)

    def screen(self, lesson, role):
        """The teacher's page or the projector."""
        path = f"/ws/lessons/{lesson.pk}/{role}/"
        link = Link(self.install.url, path, self.cookie, self.install.tls, self.protocol)
        link.open()
        return link

    def own_delay(self, since):
        """The part of the moves' times that is the load generator's."""
        delays = [late for due, late in self.lateness if due >= since]
        return {f"generator_late_p{n}_ms": percentile(delays, n / 100) for n in (50, 99)}

    @property
    def screens(self):
        return [each for lesson in self.lessons for each in (*lesson.tablets, *lesson.staff)]

    @asynccontextmanager
    async def connected(self, tablet_for=None, over=0):
        """Starts each lesson's first game, spread `over` some seconds, and restarts games."""
        for lesson in self.lessons:
            lesson.staff = [self.screen(lesson, role) for role in ("teacher", "projector")]
            for place, token in enumerate(lesson.tokens):
                tablet = (tablet_for or self.tablet)(lesson, token, place)
                tablet.lesson = lesson
                tablet.open()
                lesson.tablets.append(tablet)
            self.tablets += lesson.tablets
            await until(lambda lesson=lesson: all(t.shown for t in lesson.tablets))
        async with self.new_browser() as self.browser:
            teaching = [
                asyncio.create_task(self._teach(lesson, over * place / len(self.lessons)))
                for place, lesson in enumerate(self.lessons)
            ]
            try:
                yield
            finally:
                for each in teaching:
                    each.cancel()
                await asyncio.gather(*(each.close() for each in self.screens))

    async def _teach(self, lesson, wait):
        await asyncio.sleep(wait)
        patient_until = 0
        while True:
            if any(tablet.playing for tablet in lesson.tablets):
                patient_until = 0
            elif self.starting and time.perf_counter() > patient_until:
                with suppress(httpx.TransportError):
                    answer = await self.browser.post(f"/lessons/{lesson.pk}/", data=lesson.form)
                    if answer.is_redirect:
                        self.games_started += 1
                        patient_until = time.perf_counter() + PATIENCE_SECONDS
            for each in (*lesson.tablets, *lesson.staff):
                each.watch()
            await asyncio.sleep(0.5)

    @asynccontextmanager
    async def at_play(self, tablet_for=None):
        """Starts play and lets it warm up. Moves then go on until the block ends."""
        warm_up = min(20, 4 + sum(len(each.tokens) for each in self.lessons) // 60)
        async with self.connected(tablet_for, over=warm_up - 4):
            driving = asyncio.create_task(self.drive(LONGEST_SECONDS))
            try:
                await asyncio.sleep(warm_up)
                yield driving
            finally:
                if not driving.cancel() and not driving.cancelled():
                    driving.result()

    async def drive(self, seconds):
        """Open loop: each move goes when it is due, from a tablet that has one to make.

        Each move goes to a random game, or to the next game if that one has no move on offer at
        any table. If none has, a tablet sends a move anyway, which the server refuses.
        """
        dice, chance, by_game = Dice("moves", time.time_ns()), random.Random(), defaultdict(deque)
        for tablet in self.tablets:
            by_game[tablet.lesson.game].append(tablet)
        games = deque(by_game.values())

        def mover(now):
            games.rotate(chance.randrange(len(games)))
            for theirs in games:
                theirs.rotate(chance.randrange(len(theirs)))
                for each in theirs:
                    if now >= each.ready_at and not each.unanswered:
                        return each
            return chance.choice(self.tablets)

        def move(due):
            tablet = mover(time.perf_counter())
            if tablet.frame:
                tablet.play(tablet.lesson.move_for(tablet, dice), due)
                self.lateness.append((due, time.perf_counter() - due))

        await on_schedule(move, len(self.tablets) / MEAN_SECONDS, seconds)
