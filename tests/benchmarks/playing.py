"""A school at play: its lessons, a teacher who keeps starting games, and the children's moves."""

import asyncio
import gc
import random
import resource
import time
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager, suppress

import httpx
import msgspec

from games.dice import Dice
from games.inputs import Pick, Press, Sum
from games.registry import GAMES
from games.views import BuildSum, BuildWord, Button, Call, PickCards, View
from tests.benchmarks.tablets import Link, Tablet

TABLE = 4
CLASS = 28
MEAN_SECONDS = 2
LONGEST_SECONDS = 3600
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


def percentile(seconds, share):
    ordered = sorted(seconds)
    return round(ordered[int(share * (len(ordered) - 1))] * 1000, 1) if ordered else None


def allow_sockets():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_240), hard))


class Lesson:
    def __init__(self, teacher, size, slug, **options):
        from competitions.lessons.joining import open_lesson
        from tests.support.classroom import game_form
        from tests.support.school import make_class, put_on_tablets

        self.school_class = make_class(teacher, size * 2)
        # Partners would be one side, so every second child has a tablet.
        groups = [[each.pupil_id] for each in self.school_class.enrolled()][::2]
        lesson = open_lesson(self.school_class, teacher)
        self.pk, self.game = lesson.pk, GAMES[slug]
        self.rules = self.game.usual_rules(self.school_class.grade)
        self.form = game_form(slug, practice=False, **{"table_size": TABLE} | options)
        self.tokens = [token for _, token in put_on_tablets(lesson, groups)]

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
    def __init__(self, install):
        from tests.support.classroom import CSRF, session_for
        from tests.support.school import make_school, make_staff

        self.install, self.teacher = install, make_staff(make_school(), "administrator")
        self.cookie = f"oyclass_session={session_for(self.teacher)}; oyclass_csrf={CSRF}"
        self._headers = {"Cookie": self.cookie, "X-CSRFToken": CSRF, "Origin": install.url}
        self.lessons, self.tablets = [], []
        self.starting, self.games_started = True, 0

    def add(self, size, slug, **options):
        self.lessons.append(Lesson(self.teacher, size, slug, **options))

    def add_mix(self, count, size=CLASS):
        """A quarter of the tables at each game, as nearly as whole tables allow."""
        tables = count // TABLE
        for place, (slug, options) in enumerate(MIX.items()):
            theirs = TABLE * len(range(place, tables, len(MIX)))
            for first in range(0, theirs, size):
                self.add(min(size, theirs - first), slug, **options)
        random.Random(0).shuffle(self.lessons)

    @asynccontextmanager
    async def connected(self, tablet_for=None, over=0):
        """Starts each lesson's first game, spread `over` some seconds, and then each next one."""
        url, tls = self.install.url, self.install.tls
        for lesson in self.lessons:
            made = tablet_for or (
                lambda lesson, token, _place: Tablet(url, lesson.pk, token, tls=tls)
            )
            lesson.tablets = [made(lesson, token, n) for n, token in enumerate(lesson.tokens)]
            for tablet in lesson.tablets:
                tablet.lesson = lesson
                tablet.open()
            self.tablets += lesson.tablets
            await until(lambda lesson=lesson: all(t.playing is not None for t in lesson.tablets))
        options = {"headers": self._headers, "verify": tls or False, "trust_env": False}
        async with httpx.AsyncClient(base_url=url, timeout=60, **options) as self.browser:
            teaching = [
                asyncio.create_task(self._teach(lesson, over * place / len(self.lessons)))
                for place, lesson in enumerate(self.lessons)
            ]
            try:
                yield
            finally:
                for each in teaching:
                    each.cancel()
                await asyncio.gather(*(tablet.close() for tablet in self.tablets))

    async def _teach(self, lesson, wait):
        await asyncio.sleep(wait)
        while True:
            if self.starting and not any(tablet.playing for tablet in lesson.tablets):
                with suppress(httpx.TransportError):
                    answer = await self.browser.post(f"/lessons/{lesson.pk}/", data=lesson.form)
                    self.games_started += answer.status_code == 302
            for tablet in lesson.tablets:
                tablet.watch()
            await asyncio.sleep(0.5)

    def screen(self, lesson, role):
        """The teacher's page or the projector."""
        path = f"/ws/lessons/{lesson.pk}/{role}/"
        link = Link(self.install.url, path, self.cookie, self.install.tls)
        link.open()
        return link

    @asynccontextmanager
    async def at_play(self):
        """Every table is in its stride, and moves go on until the block ends."""
        warm_up = min(20, 4 + len(self.lessons))
        async with self.connected(over=warm_up - 4):
            driving = asyncio.create_task(self.drive(LONGEST_SECONDS))
            try:
                await asyncio.sleep(warm_up)
                yield driving
            finally:
                if not driving.cancel() and not driving.cancelled():
                    driving.result()

    async def drive(self, seconds):
        """Open loop: each move goes when it is due, from a tablet that has one to make.

        The games take turns. One that has no move on offer at any table hands its turn to the
        next, and if none has, a tablet sends a move regardless, to be refused.
        """
        dice, chance, by_game = Dice("moves", time.time_ns()), random.Random(), defaultdict(list)
        for tablet in self.tablets:
            by_game[tablet.lesson.game].append(tablet)
        games = deque(by_game.values())

        def ready(now):
            for theirs in games:
                first = chance.randrange(len(theirs))
                yield from (each for each in theirs[first:] + theirs[:first] if each.can_move(now))
            yield chance.choice(self.tablets)

        async def move():
            games.rotate(chance.randrange(len(games)))
            tablet = next(ready(time.perf_counter()))
            if tablet.frame:
                await tablet.play(tablet.lesson.move_for(tablet, dice))

        await on_schedule(move, len(self.tablets) / MEAN_SECONDS, seconds)

    def tally(self, since=0, before=float("inf")):
        """Of the moves sent between these times."""
        shown = defaultdict(dict)
        for tablet in self.tablets:
            for match, seq, at in tablet.views:
                shown[match].setdefault(seq, {}).setdefault(tablet, at)
        order = {match: sorted(places) for match, places in shown.items()}
        times, acknowledged, refused, unanswered = [], [], 0, 0
        by_game, reasons = Counter(), Counter()
        for tablet in self.tablets:
            for key, (sent, match) in tablet.sent.items():
                if not since <= sent < before:
                    continue
                answer, at = tablet.answers.get(key, (None, 0))
                if answer is None:
                    unanswered += 1
                elif answer.type == "refused":
                    refused += 1
                    reasons[answer.message["key"]] += 1
                else:
                    # Its batch ends at the first place in the log, from its own on, that has views.
                    batch = order[match][bisect_left(order[match], answer.seq) :][:1]
                    seen = shown[match][batch[0]] if batch else {}
                    changed = seen.values() if seen.get(tablet, at + 1) <= at else ()
                    times.append(max([at, *changed]) - sent)
                    acknowledged.append(at - sent)
                    by_game[tablet.lesson.game.slug] += 1
        return {
            "p50_ms": percentile(times, 0.5),
            "p99_ms": percentile(times, 0.99),
            "ack_p99_ms": percentile(acknowledged, 0.99),
            "moves": len(times),
            "moves_by_game": dict(by_game),
            "refused": refused,
            "refused_by_reason": dict(reasons),
            "unanswered": unanswered,
        }


async def on_schedule(act, rate, seconds):
    """At random instants, however far behind the answers are."""
    gc.collect()
    gc.disable()
    due, chance = time.perf_counter(), random.Random()
    end = due + seconds
    while (due := due + chance.expovariate(rate)) < end:
        await asyncio.sleep(due - time.perf_counter())
        await act()


async def until(check, seconds=120):
    async with asyncio.timeout(seconds):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
