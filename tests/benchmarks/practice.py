"""Times moves while many children do their daily practice at once.

    uv run python -m tests.benchmarks.practice --children 300 [--json]

Children in grades 2 to 5, each with 600 earlier answers, start at random over 30 seconds, and play
on for two minutes after the last has begun. Each has a real socket, plays against a bot, and moves
1 to 3 seconds after a view gives them something to do. None loads scripts or pictures.

- p50_ms, p99_ms: from when a move was due until the server's reply, which comes with its view.
- start_*: from the tap to the first view. That covers the page, the socket, choosing the practice
  and making its first match.
- next_step_*: from the end of one activity to the next one's first view.
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from datetime import timedelta

import httpx
import msgspec

from games.dice import Dice
from games.inputs import Press, Tick
from games.registry import CHECKS, PLAYABLE
from tests.benchmarks.command import report, run, within
from tests.benchmarks.link import Link
from tests.benchmarks.playing import CLASS, view_in
from tests.benchmarks.tablets import Thinker
from tests.benchmarks.timing import drain, percentile, until
from tests.benchmarks.usage import Meter, megabytes
from tests.support.install import Install

GRADES = "2345"
THINKING_SECONDS = (1, 3)
DAYS_BEFORE, ANSWERS_A_DAY = 20, 30


def make_children(count):
    """Returns each child's id, grade and cookie. Each has 20 days of earlier answers."""
    from django.db import transaction

    from competitions.practice.learner import Learner
    from competitions.practice.signing_in import COOKIE, cookie_for
    from tests.support.school import make_class, make_school, make_staff

    teacher, made = make_staff(make_school()), []
    for first in range(0, count, CLASS):
        ours = make_class(teacher, min(CLASS, count - first))
        ours.grade = GRADES[first // CLASS % len(GRADES)]
        ours.save()
        for pupil in (each.pupil for each in ours.enrolled()):
            with transaction.atomic():
                give_a_past(ours, pupil.pk)
            made.append((pupil.pk, ours.grade, f"{COOKIE}={cookie_for(Learner(pupil, ours))}"))
    return made


def give_a_past(school_class, pupil):
    from django.utils import timezone

    from competitions.matches.checks import create_check
    from competitions.matches.levels.reading import levels_of
    from competitions.matches.log import LogContext, Logged, append

    dice, check, now = Dice("past", pupil), CHECKS["fact-check"], timezone.now()
    match = create_check(school_class, check.slug, pupil, now.date(), dice, status="finished")
    ledger, signs = LogContext.of(match), "+" if school_class.grade == "2" else "+*"
    for day in range(DAYS_BEFORE):
        if day == DAYS_BEFORE - 1:
            # Store their level, as starting their last practice would have done.
            levels_of([pupil], "arithmetic", school_class.grade)
        events = []
        for cue in range(ANSWERS_A_DAY):
            fact = f"{2 + dice.below(9)} {dice.pick(signs)} {2 + dice.below(9)}"
            verdict = check.judge(fact, "1" if dice.chance(0.2) else check.solution(fact))
            events.append(verdict.attempt(cue, round_number=1, seat=0, ms=3000, hinted=False))
        logged = Logged(day + 1, Tick(0), tuple(events), pupils=(pupil,))
        append(ledger, [logged], None, now - timedelta(days=DAYS_BEFORE - day))


class Child(Thinker):
    """A simulated child, who plays one daily practice after another."""

    def __init__(self, install, pupil, grade, cookie):
        super().__init__(install.url, 0, cookie, seconds=THINKING_SECONDS)
        Link.__init__(self, install.url, f"/ws/practice/{pupil}/daily/", cookie, install.tls)
        self.grade, self.lesson = grade, self
        self.page_seconds = self.start_seconds = self._ended_at = None
        self.gaps, self.late, self.games, self.goodbyes = [], [], {}, []

    async def start(self, browser, wait):
        await asyncio.sleep(wait)
        tapped = time.perf_counter()
        page = await browser.get("/me/practise/?do=daily", headers={"Cookie": self.token})
        page.raise_for_status()
        self.page_seconds = time.perf_counter() - tapped
        self.open()
        await until(lambda: self.views or self.goodbyes)
        self.start_seconds = self.views[0][2] - tapped if self.views else None

    def hear(self, frame, text, at):
        before = self.frame
        super().hear(frame, text, at)
        if frame.type == "bye":
            self.goodbyes.append(msgspec.json.decode(text)["reason"])
        elif frame.type == "lesson":
            self.games |= {each["id"]: each["game"] for each in self.shown["matches"]}
            if self.shown["practice"]["end"]:
                self.cut()
        elif frame.type == "view" and before and before.match != frame.match and self._ended_at:
            self.gaps.append(at - self._ended_at)
        if frame.type == "view":
            over = frame.view.phase == "over" and not self.shown["practice"]["end"]
            last = self.shown["practice"]["step"] + 1 == self.shown["practice"]["steps"]
            self._ended_at = at if over and not last else None

    def move_for(self, _tablet, dice):
        view, game = view_in(self.text).view, PLAYABLE[self.games[self.frame.match]]
        rules = game.rules() if game.slug in CHECKS else game.usual_rules(self.grade)
        fresh = (each for each in game.suggest(view, rules, dice) if each not in self.made)
        self.made.append(move := next(fresh, Press(view.cue, "pass")))
        return msgspec.to_builtins(move)

    def _move(self, due):
        super()._move(due)
        self.late.append(time.perf_counter() - due)


def tally(children):
    """A move is timed from when it was due until the server's reply to it."""
    times, games, refused = [], Counter(), Counter()
    for child in children:
        for key, (answer, at) in child.answers.items():
            due, match = child.sent[key]
            if answer.accepts:
                times.append(at - due)
                games[child.games[match]] += 1
            else:
                refused[answer.message["key"]] += 1
    starts = [each.start_seconds for each in children if each.start_seconds]
    series = {
        "": times,
        "start_": starts,
        "page_": [each.page_seconds for each in children],
        "next_step_": [gap for each in children for gap in each.gaps],
        "generator_late_": [late for each in children for late in each.late],
    }
    return {
        f"{name}p{n}_ms": percentile(seconds, n / 100)
        for name, seconds in series.items()
        for n in (50, 99)
    } | {
        "started": len(starts),
        "moves": len(times),
        "moves_by_game": dict(games),
        "refused_by_reason": dict(refused),
        "unanswered": sum(len(each.unanswered) for each in children),
        "sent_away": dict(Counter(reason for each in children for reason in each.goodbyes)),
    }


async def measure(install, made, options):
    children, servers = [Child(install, *each) for each in made], install.servers + install.others
    meter = Meter(servers)
    browsing = {"verify": install.tls or False, "timeout": 120, "trust_env": False}
    async with httpx.AsyncClient(base_url=install.url, **browsing) as browser:
        waits = (random.uniform(0, options.arrive) for _ in children)
        await asyncio.gather(*(c.start(browser, w) for c, w in zip(children, waits, strict=True)))
    await asyncio.sleep(options.seconds)
    for each in children:
        each.resting = True
    await drain(children)
    used = meter.figures() | megabytes(servers)
    await asyncio.gather(*(each.close() for each in children))
    return {"children": len(children)} | tally(children) | used


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--children", type=within(1, 2000), default=300)
    parser.add_argument("--arrive", type=within(0, 600), default=30, help="within so many seconds")
    parser.add_argument("--seconds", type=within(1, 600), default=120, help="once all have begun")
    parser.add_argument("--big", action="store_true", help="PostgreSQL, Redis, nginx, 2 servers")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with Install(options.big) as install:
        install.set_django_up()
        figures = run(measure(install, make_children(options.children), options))
        if "Traceback" in install.output:
            sys.exit(install.output)
    report(figures, options.json)


if __name__ == "__main__":
    main()
