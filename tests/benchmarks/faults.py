"""Breaks an install again and again while a school plays, then checks that nothing was lost.

    uv run python -m tests.benchmarks.faults [--big] [--json]

200 tablets, a third of them on protocol 1, play live.py's four games while each fault is made three
times, in a random order. A fault lasts 10 seconds, except that `serve` replaces a killed child
process at once. The pages process is killed just after tablets have sent their names, and the jobs
process while a backup is waiting. A file size limit of zero stands in for a full disk. Games then
have two minutes to end, and the teacher ends the rest. --big takes about 10 minutes.

Recovery runs from mending the fault until every lesson has committed a new move and no older move
is waiting.

It fails if any of these happens:

- An acknowledged move is missing from the log, or is there twice, or a refused move is there.
- A request is never answered, a tablet's names are refused, or the backup is not made.
- A match cannot finish, or its log replays to another result.
- A tablet is not told that its move is unsaved.

tests/live covers a slow reader, a flood, a bug in one game and fuzzed messages.
"""

import os
import random
import signal
import sys
import time
from asyncio import sleep, to_thread
from collections import Counter, defaultdict
from contextlib import suppress

from tests.benchmarks.audit import audit
from tests.benchmarks.command import arguments, report, run, within
from tests.benchmarks.playing import School, mix
from tests.benchmarks.timing import until
from tests.support.install import Install
from tests.support.services import limit_files

MUST_BE_ZERO = (
    *("lost", "doubled", "refused_but_counted", "unanswered", "names_refused"),
    *("unfinished", "replayed_wrong", "untold"),
)


class Faults:
    """Each method makes one fault, and mends it after some seconds."""

    ANY = ("kill_server", "kill_play", "kill_pages", "cut_sockets", "stall_sockets", "fill_disk")
    SMALL = (*ANY, "kill_jobs")
    BIG = (*ANY, "kill_worker", "restart_redis", "restart_postgres", "split_tables")
    """With Redis, `serve` has no jobs process: the worker takes its place."""

    def __init__(self, school, seconds):
        self.school, self.install, self.seconds = school, school.install, seconds
        self.untold = 0

    async def _restart(self, process, outage=None):
        await to_thread(process.kill)
        await (outage or sleep(self.seconds))
        await to_thread(process.start)

    async def _refusing(self):
        """While saving fails, counts waiting tablets that are connected and have not been told."""
        await sleep(0.5)
        since, tablets = time.perf_counter(), self.school.tablets
        for tablet in tablets:
            tablet.told.clear()
        await sleep(self.seconds)
        waiting = [t for t in tablets if any(t.sent[key][0] > since for key in t.unanswered)]

        def silent():
            return [t for t in waiting if t.socket and t.unanswered and t.told <= {None}]

        with suppress(TimeoutError):
            await until(lambda: not silent(), 30)
        self.untold += len(silent())

    async def kill_server(self):
        await self._restart(random.choice(self.install.servers))

    async def _kill_child(self, name):
        """Kills one of the server's processes, and waits for `serve` to replace it."""
        server = random.choice(self.install.servers)
        await until(lambda: name in server.children())
        killed = server.children()[name]
        os.kill(killed, signal.SIGKILL)
        await until(lambda: server.children().get(name) not in (None, killed))

    async def kill_play(self):
        await self._kill_child("play")

    async def kill_pages(self):
        """Kills the pages process while it is handling names that tablets have just sent."""
        for tablet in self._some():
            tablet.ask({"type": "names", "pupils": tablet.shown["ours"]})
        await sleep(0.02)
        await self._kill_child("pages")
        page = f"/lessons/{self.school.lessons[0].pk}/"
        # A connection that the browser kept open has gone with the process.
        async with self.school.new_browser() as browser:
            (await browser.get(page)).raise_for_status()

    async def kill_jobs(self):
        """A backup has been asked for, and the next process must make it."""
        from competitions.jobs.models import Job

        job = Job.objects.filter(pk=Job.objects.create(kind=Job.Kind.BACKUP).pk)
        await self._kill_child("jobs")
        await until(lambda: not job.get().unfinished)
        assert job.get().status == Job.Status.DONE, job.get().problem

    async def kill_worker(self):
        await self._restart(self.install.worker)

    async def restart_redis(self):
        await self._restart(self.install.redis)

    async def restart_postgres(self):
        await self._restart(self.install.postgres, self._refusing())

    async def cut_sockets(self):
        for _ in range(self.seconds * 2):
            for tablet in self._some():
                tablet.cut()
            await sleep(0.5)

    async def stall_sockets(self):
        some = self._some()
        for tablet in some:
            tablet.deaf = True
        await sleep(self.seconds)
        for tablet in some:
            tablet.deaf = False
            tablet.cut()

    async def fill_disk(self):
        store = self.install.postgres if self.install.big else self.install.servers[0]
        await to_thread(limit_files, store.process.pid, 0)
        await self._refusing()
        await to_thread(limit_files, store.process.pid, "unlimited")
        # PostgreSQL gives up if it cannot write while it recovers, and systemd starts it again.
        if self.install.big:
            await self._restart(store, sleep(0))

    async def split_tables(self):
        """Tablets bypass nginx, so that tables span both servers. Then Redis is restarted."""
        for tablet in self.school.tablets:
            tablet.aim(random.choice(self.install.servers).url)
            tablet.cut()
        await sleep(self.seconds + 3)
        await self.restart_redis()
        await self.recovered()
        for tablet in self.school.tablets:
            tablet.aim(self.install.url)
            tablet.cut()

    def _some(self):
        return random.sample(self.school.tablets, len(self.school.tablets) // 3)

    async def recovered(self):
        """Seconds until every lesson has had a new move committed, and no older one is waiting."""
        since = time.perf_counter()

        def moved(tablet):
            latest = list(tablet.answers.items())[-3:]
            return any(frame.accepts and tablet.sent[k][0] > since for k, (frame, _) in latest)

        def settled(tablet):
            return tablet.socket and all(tablet.sent[key][0] > since for key in tablet.unanswered)

        waiting = set(self.school.lessons)

        def all_back():
            waiting.difference_update(
                [e for e in waiting if all(map(settled, e.tablets)) and any(map(moved, e.tablets))]
            )
            return not waiting

        try:
            await until(all_back)
        except TimeoutError as error:
            for lesson in waiting:
                error.add_note(f"Lesson {lesson.pk}, {lesson.game.slug}, is stuck:")
                for tablet in lesson.tablets:
                    error.add_note(f"  {tablet}")
            raise
        return round(time.perf_counter() - since, 1)


async def finish(school, seconds):
    """Games have this long to end by themselves, and then the teacher ends the rest."""
    from competitions.matches.models import Match

    school.starting = False
    await sleep(1)
    playing = Match.objects.filter(status="playing").values_list("pk", flat=True)
    with suppress(TimeoutError):
        await until(lambda: not any(tablet.playing for tablet in school.tablets), seconds)
    for lesson in school.lessons:
        teacher = lesson.staff[0]
        for match in list(playing.filter(lesson=lesson.pk)):
            teacher.ask({"type": "control", "match": match, "name": "end"})
        await until(lambda teacher=teacher: not teacher.unanswered)
    await until(lambda: not any(tablet.playing for tablet in school.tablets))


async def play(school, rounds, seconds, play_out):
    faults, recoveries = Faults(school, seconds), defaultdict(list)
    names = Faults.BIG if school.install.big else Faults.SMALL

    def tablet(lesson, token, place):
        """One tablet in three speaks protocol 1."""
        return school.tablet(lesson, token, place, protocol=2 if place % 3 else 1)

    async with school.at_play(tablet) as driving:
        for name in (name for _ in range(rounds) for name in random.sample(names, len(names))):
            print(name, file=sys.stderr)
            await getattr(faults, name)()
            recoveries[name].append(await faults.recovered())
        await finish(school, play_out)
        driving.cancel()
        with suppress(TimeoutError):
            await until(lambda: not any(tablet.unanswered for tablet in school.tablets), 20)
    return {
        "faults": rounds * len(names),
        "slowest_recovery_s": {name: max(times) for name, times in recoveries.items()},
        "untold": faults.untold,
    }


def main():
    parser = arguments(__doc__, tablets=200, seconds=10)
    parser.add_argument("--big", action="store_true", help="PostgreSQL, Redis, nginx, 2 servers")
    parser.add_argument("--rounds", type=within(1, 20), default=3, help="of every fault")
    parser.add_argument("--play-out", type=within(0, 1200), default=120, help="seconds, at the end")
    options = parser.parse_args()
    with Install(options.big) as install:
        install.set_django_up()
        from django.db import connection

        from competitions.matches.models import Match

        school = School(install, mix(options.tablets))
        connection.close()
        try:
            figures = run(play(school, options.rounds, options.seconds, options.play_out))
        except TimeoutError:
            print(install.output[-20_000:], file=sys.stderr)
            raise
        figures |= audit(school.tablets)
        figures["ended_by"] = dict(Counter(Match.objects.values_list("ended_by", flat=True)))
    report(figures, options.json)
    sys.exit(any(figures[name] for name in MUST_BE_ZERO))


if __name__ == "__main__":
    main()
