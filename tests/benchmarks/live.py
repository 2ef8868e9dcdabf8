"""Times the live path beside its floor, on loopback. docs/performance.md has the method."""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from contextlib import suppress
from statistics import fmean

import msgspec
import psutil

from games.bots import STRENGTHS, Bots
from games.game import Refused, Seating
from games.inputs import Tick
from games.registry import GAMES
from games.views import Viewer
from tests.benchmarks.playing import (
    MEAN_SECONDS,
    MIX,
    TABLE,
    School,
    allow_sockets,
    on_schedule,
    percentile,
    until,
)
from tests.benchmarks.tablets import Link
from tests.support.install import Install
from tests.support.server import Server

DRAIN_SECONDS = 3
FRAME_BYTES = 70
"""What a view's frame holds beyond the view, less what the floor's holds beyond its padding."""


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


async def measure_floor(server, count, seconds):
    sizes = [view_bytes(slug) for slug in MIX]
    tablets = [FloorTablet(server.url, f"/{number // TABLE}/") for number in range(count)]
    for first in range(0, count, 50):
        some = tablets[first : first + 50]
        for tablet in some:
            tablet.open()
        await until(lambda some=some: all(each.socket for each in some))

    async def move():
        number = random.randrange(count)
        await tablets[number].ask({"type": "move", "size": sizes[number // TABLE % len(sizes)]})

    await on_schedule(move, count / MEAN_SECONDS, seconds)
    await asyncio.sleep(min(seconds, DRAIN_SECONDS))
    await asyncio.gather(*(tablet.close() for tablet in tablets))
    times = []
    for number, tablet in enumerate(tablets):
        table = tablets[number // TABLE * TABLE :][:TABLE]
        for key, (sent, _match) in tablet.sent.items():
            times.append(max(each.answers.get(key, sent + DRAIN_SECONDS) for each in table) - sent)
    return {"floor_p50_ms": percentile(times, 0.5), "floor_p99_ms": percentile(times, 0.99)}


def megabytes(install):
    return sum(psutil.Process(each.process.pid).memory_info().rss for each in install.servers) >> 20


def cpu_seconds(install):
    return sum(sum(psutil.Process(each.process.pid).cpu_times()[:2]) for each in install.servers)


async def measure_product(school, seconds):
    memory = []

    async def weigh():
        while True:
            await asyncio.sleep(60)
            memory.append(megabytes(school.install))

    async with school.at_play() as driving:
        started, weighing = time.perf_counter(), asyncio.create_task(weigh())
        cpu = cpu_seconds(school.install)
        await asyncio.sleep(seconds)
        driving.cancel()
        figures = {"server_cores": round((cpu_seconds(school.install) - cpu) / seconds, 2)}
        await asyncio.sleep(min(seconds, DRAIN_SECONDS))
        weighing.cancel()
        figures |= {"rss_mb": megabytes(school.install), "rss_mb_by_minute": memory}
    return school.tally(started) | figures | {"games_started": school.games_started}


def arguments(description, tablets=1000, seconds=30):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--tablets", type=within(TABLE, 4000), default=tablets)
    parser.add_argument("--seconds", type=within(1, 1800), default=seconds)
    parser.add_argument("--json", action="store_true")
    return parser


def within(low, high):
    def number(text):
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number


def report(figures, as_json):
    lines = (f"{name:<22}{value}" for name, value in figures.items())
    print(json.dumps(figures) if as_json else "\n".join(lines))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--big", action="store_true", help="PostgreSQL, Redis, nginx, 2 processes")
    parser.add_argument("--commit-ms", type=within(0, 1000), default=0, help="a slow disk")
    parser.add_argument("--no-floor", action="store_true")
    options = parser.parse_args()
    count, floor = options.tablets // TABLE * TABLE, {}
    allow_sockets()
    if not options.no_floor:
        command = [sys.executable, "-m", "tests.benchmarks.floor"]
        with tempfile.TemporaryDirectory() as data, Server(data, command=command) as server:
            floor = asyncio.run(measure_floor(server, count, options.seconds))
    slowed = [sys.executable, "-m", "tests.support.hobbled"] if options.commit_ms else None
    with Install(options.big, slowed, {"COMMIT_MS": str(options.commit_ms)}) as install:
        install.set_django_up()
        school = School(install)
        school.add_mix(count)
        product = asyncio.run(measure_product(school, options.seconds))
        if "Traceback" in install.output:
            sys.exit(install.output)
    report(product | floor, options.json)


if __name__ == "__main__":
    main()
