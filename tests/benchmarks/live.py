"""Times moves in live play, and compares them with a bare server that stores nothing.

    uv run python -m tests.benchmarks.live --tablets 1000 --seconds 30 [--json]
    uv run python -m tests.benchmarks.live --against ec48e70    # version 1

The load. Signed-in tablets, each with two children, play at tables of four. A lesson has 28
tablets, a teacher's page and a projector. Slap Match, 2 Quick, number Panic and Word Line have a
quarter of the tables each. Moves are due at random instants, one for each tablet every 2 seconds on
average, however far behind the server is. That is quicker than most games allow. When a game has no
move on offer, the next game makes the move, so the four do not make equal shares of them.

What is timed. A move's time runs from when it was due until it is acknowledged and every tablet
whose view it changed has that view. So it includes any delay in the load generator, which shares
the cores. Refused moves, mostly sent between rounds, are counted but not timed.

The floor is the least that this stack could take: bare Channels on Daphne and uvloop, sending a
frame of the same size to each table. It is measured in the same run, because a machine's speed
drifts. The target is three times its median and four times its 99th percentile. Most of the
shortfall is the wait for tables to be woken together every 16 ms. Waking them every 8 ms gives a
median of 9 to 10 ms, but costs about a tenth more processor time.

- cpu_ms_per_move: the processor time of all the server's processes, divided by the committed moves.
  It includes refusals, heartbeats and starting games.
- cpu_seconds_by_process: the same time for each process. `serve` is the one that accepts
  connections.
- rss_mb, pss_mb: memory, summed over those processes.
- generator_cores, generator_late_*: what the load generator used, and how late it sent its moves.
  If that is much of a move's time, the run measured the generator and not the server.

--against unpacks another commit, installs the libraries that it locked, and gives both servers the
same load in turn. A ratio is ours divided by theirs, in the median round. --commit-ms stands in for
a slow disk by sleeping before each commit. --big sums two servers, the worker and the beat. Its
PostgreSQL, Redis and nginx run on the same cores, and are not in the sums.

The advice to plan on 1,000 tablets a server leaves half of the play process's core free, to allow
for a slower machine.
"""

import asyncio
import random
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from statistics import fmean

import msgspec

from games.bots import STRENGTHS, Bots
from games.game import Refused, Seating
from games.inputs import Tick
from games.registry import GAMES
from games.views import Viewer
from tests.benchmarks.command import alternate, arguments, report, run, within
from tests.benchmarks.commits import Checkout, checkout_of
from tests.benchmarks.link import Link
from tests.benchmarks.playing import MEAN_SECONDS, MIX, TABLE, School, mix
from tests.benchmarks.timing import DRAIN_SECONDS, drain, on_schedule, percentile, tally, until
from tests.benchmarks.usage import Meter, megabytes
from tests.support.install import Install
from tests.support.server import Server

FRAME_BYTES = 70
"""Added to a view's size, so that the floor's frames are as long as the real ones."""


def view_bytes(slug):
    """The mean size of a seat's view, over a match between bots."""
    game, sizes, now = GAMES[slug], [], 0
    state = game.start(game.usual_rules("2"), Seating(TABLE), "size")
    bots = Bots(game, dict.fromkeys(range(TABLE), STRENGTHS["medium"]), "size")
    while (deadline := game.deadline(state)) is not None and len(sizes) < 200:
        bots.look(state, now)
        now = min(deadline, bots.due() or deadline)
        with suppress(Refused):
            state = game.apply(state, (now < deadline and bots.take(now)) or Tick(now)).state
        sizes.append(len(msgspec.json.encode(game.view(state, Viewer("seat", 0)))))
    return round(fmean(sizes)) + FRAME_BYTES


class FloorTablet(Link):
    def hear(self, frame, text, at):
        self.unanswered.pop(frame.key, None)
        self.answers[frame.key] = at


def ms_each(used, moves):
    return round(1000 * used["cpu_seconds"] / moves, 3) if moves else None


async def measure_floor(server, count, seconds):
    sizes = [view_bytes(slug) for slug in MIX]
    tablets = [FloorTablet(server.url, f"/{number // TABLE}/") for number in range(count)]
    for first in range(0, count, 50):
        some = tablets[first : first + 50]
        for tablet in some:
            tablet.open()
        await until(lambda some=some: all(each.socket for each in some))

    def move(due):
        number = random.randrange(count)
        tablets[number].ask({"type": "move", "size": sizes[number // TABLE % len(sizes)]}, due)

    meter = Meter([server])
    await on_schedule(move, count / MEAN_SECONDS, seconds)
    await drain(tablets)
    used = meter.figures()
    await asyncio.gather(*(tablet.close() for tablet in tablets))
    times = []
    for number, tablet in enumerate(tablets):
        table = tablets[number // TABLE * TABLE :][:TABLE]
        for key, (due, _match) in tablet.sent.items():
            times.append(max(each.answers.get(key, due + DRAIN_SECONDS) for each in table) - due)
    return {
        "floor_p50_ms": percentile(times, 0.5),
        "floor_p99_ms": percentile(times, 0.99),
        "floor_cpu_ms_per_move": ms_each(used, len(times)),
    }


async def measure_product(school, seconds):
    servers, memory = [*school.install.servers, *school.install.others], []

    async def weigh():
        while True:
            await asyncio.sleep(60)
            memory.append((await asyncio.to_thread(megabytes, servers))["rss_mb"])

    async with school.at_play() as driving:
        meter, weighing = Meter(servers), asyncio.create_task(weigh())
        started, heard = time.perf_counter(), sum(each.bytes_heard for each in school.screens)
        await asyncio.sleep(seconds)
        driving.cancel()
        # Moves may still be queued. Wait for them, so that their processor time is counted.
        await drain(school.tablets)
        used = meter.figures()
        weighing.cancel()
        weight = megabytes(servers) | {"rss_mb_by_minute": memory}
    moves = tally(school.tablets, started)
    return (moves | school.own_delay(started) | used | weight) | {
        "cpu_ms_per_move": ms_each(used, moves["moves"]),
        "sent_mb": round((sum(each.bytes_heard for each in school.screens) - heard) / 2**20, 1),
        "reconnections": sum(each.connections - 1 for each in school.screens),
        "games_started": school.games_started,
    }


def floor(options):
    if options.no_floor:
        return {}
    command = [sys.executable, "-m", "tests.benchmarks.floor"]
    with tempfile.TemporaryDirectory() as data, Server(data, command=command) as server:
        return run(measure_floor(server, options.tablets // TABLE * TABLE, options.seconds))


def product(options, checkout):
    command = [checkout.python, "-m", "tests.support.hobbled" if options.commit_ms else "oyclass"]
    env = {"COMMIT_MS": str(options.commit_ms)} | checkout.env
    with Install(options.big, command, env) as install:
        opener = partial(checkout.open_lessons, install)
        school = School(install, mix(options.tablets), options.protocol, opener)
        figures = run(measure_product(school, options.seconds))
        if "Traceback" in install.output:
            sys.exit(install.output)
    return figures


def main():
    parser = arguments(__doc__)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--big", action="store_true", help="PostgreSQL, Redis, nginx, 2 servers")
    where.add_argument("--against", metavar="COMMIT", help="take turns with that commit's server")
    parser.add_argument("--rounds", type=within(1, 20), default=3, help="of --against")
    parser.add_argument("--protocol", type=int, choices=(1, 2), default=2, help="of the screens")
    parser.add_argument("--commit-ms", type=within(0, 1000), default=0, help="a slow disk")
    parser.add_argument("--no-floor", action="store_true")
    options = parser.parse_args()

    def ours():
        return floor(options) | product(options, Checkout())

    if options.against:
        with checkout_of(options.against) as checkout:
            ways = {"this checkout": ours, options.against: partial(product, options, checkout)}
            figures = alternate(ways, options.rounds, ("cpu_ms_per_move", "p50_ms", "p99_ms"))
    else:
        figures = ours()
    report(figures, options.json)


if __name__ == "__main__":
    main()
