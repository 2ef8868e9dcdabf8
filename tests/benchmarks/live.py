"""Times the live path beside its floor, on loopback. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import json
import os
import random
import sys
import tempfile
import time
from collections import defaultdict

import django
import httpx
import msgspec
import psutil

from games.game import Seating
from games.inputs import Tick
from games.registry import GAMES
from games.views import Viewer
from tests.benchmarks.tablets import FloorTablet, RealTablet
from tests.support.server import Server

TABLE = 4
CLASS = 28
DRAIN_SECONDS = 3
FRAME_BYTES = 60
"""What a view's frame holds beyond the view, less what the floor's holds beyond its padding."""


def percentile(seconds, share):
    ordered = sorted(seconds)
    return round(ordered[int(share * (len(ordered) - 1))] * 1000, 1) if ordered else None


def view_bytes():
    game = GAMES["slap-match"]
    state = game.start(game.rules.resolve({}), Seating(TABLE), "size")
    state = game.apply(state, Tick(game.deadline(state))).state
    return len(msgspec.json.encode(game.view(state, Viewer("seat", 0)))) + FRAME_BYTES


async def open_all(tablets):
    for first in range(0, len(tablets), 50):
        await asyncio.gather(*(tablet.open() for tablet in tablets[first : first + 50]))


async def drive(tablets, seconds):
    gc.collect()
    gc.freeze()
    until = time.perf_counter() + seconds
    await asyncio.gather(*(each.play(until, random.Random(n)) for n, each in enumerate(tablets)))
    await asyncio.sleep(DRAIN_SECONDS)
    await asyncio.gather(*(tablet.socket.close() for tablet in tablets))


async def measure_floor(server, count, seconds):
    tablets = [FloorTablet(server, number // TABLE) for number in range(count)]
    await open_all(tablets)
    await drive(tablets, seconds)
    times = []
    for tablet in tablets:
        table = tablets[tablet.table * TABLE : (tablet.table + 1) * TABLE]
        for key, sent in tablet.sent.items():
            times.append(max(each.heard.get(key, sent + DRAIN_SECONDS) for each in table) - sent)
    return {"floor_p50_ms": percentile(times, 0.5), "floor_p99_ms": percentile(times, 0.99)}


def make_lessons(count):
    """Each lesson's id and its tablets' cookies, and how a teacher starts its next game."""
    from competitions.lessons.joining import open_lesson
    from tests.support.classroom import CSRF, game_form, session_for
    from tests.support.school import make_class, make_school, make_staff, put_on_tablets

    teacher, lessons = make_staff(make_school()), {}
    sizes = [CLASS] * (count // CLASS) + [count % CLASS] * bool(count % CLASS)
    for size in sizes:
        # Every second child has a tablet, so that each tablet is a side of its own.
        school_class = make_class(teacher, size * 2)
        lesson = open_lesson(school_class, teacher)
        groups = [[each.pupil_id] for each in school_class.enrolled()][::2]
        lessons[lesson.pk] = [token for _, token in put_on_tablets(lesson, groups)]
    cookie = f"oyclass_session={session_for(teacher)}; oyclass_csrf={CSRF}"
    form = game_form("slap-match", judge="fastest", practice=False, table_size=TABLE)
    return lessons, {"data": form, "headers": {"Cookie": cookie, "X-CSRFToken": CSRF}}


async def measure_product(server, lessons, starting, seconds):
    rooms = {pk: [RealTablet(server, pk, token) for token in lessons[pk]] for pk in lessons}
    tablets = [tablet for room in rooms.values() for tablet in room]
    await open_all(tablets)

    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as teacher:

        async def start_games():
            for pk, room in rooms.items():
                if not room[0].playing:
                    response = await teacher.post(f"/lessons/{pk}/", **starting)
                    assert response.status_code == 302, response.status_code

        async def keep_playing():
            while True:
                await asyncio.sleep(1)
                await start_games()

        games = asyncio.create_task(keep_playing())
        async with asyncio.timeout(120):
            while not all(tablet.frame for tablet in tablets):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        await drive(tablets, seconds)
        games.cancel()
    return tally(tablets) | {"rss_mb": psutil.Process(server.process.pid).memory_info().rss >> 20}


def tally(tablets):
    views = defaultdict(dict)
    for tablet in tablets:
        for match, seq, at in tablet.views:
            views[match].setdefault(seq, {}).setdefault(tablet, at)
    times, refused, unanswered = [], 0, 0
    for tablet in tablets:
        for key, sent in tablet.sent.items():
            answer, at, match = tablet.answers.get(key, (None, 0, 0))
            if answer is None:
                unanswered += 1
            elif answer["type"] == "refused":
                refused += 1
            else:
                # The move's batch ends at the first place in the log, from its own on, with views.
                batch = min((seq for seq in views[match] if seq >= answer["seq"]), default=None)
                seen = views[match].get(batch, {})
                times.append(max([at, *seen.values()] if tablet in seen else [at]) - sent)
    return {
        "p50_ms": percentile(times, 0.5),
        "p99_ms": percentile(times, 0.99),
        "moves": len(times),
        "refused": refused,
        "unanswered": unanswered,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tablets", type=int, default=300, help="4 to 4,000; rounded to tables")
    parser.add_argument("--seconds", type=int, default=30, help="1 to 1,800, for each server")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not (TABLE <= options.tablets <= 4000 and 1 <= options.seconds <= 1800):
        parser.error("--tablets must be 4 to 4,000, and --seconds 1 to 1,800")
    count = options.tablets // TABLE * TABLE
    if sys.platform != "win32":
        import resource

        resource.setrlimit(
            resource.RLIMIT_NOFILE, (count + 1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        )

    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "tests.benchmarks.floor"]
        with Server(data, env={"VIEW_BYTES": str(view_bytes())}, command=command) as server:
            floor = asyncio.run(measure_floor(server, count, options.seconds))
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(OYCLASS_DATA_DIR=data, DJANGO_SETTINGS_MODULE="oyclass.settings")
        with Server(data) as server:
            django.setup()
            product = asyncio.run(measure_product(server, *make_lessons(count), options.seconds))
        if "Traceback" in server.output:
            sys.exit(server.output)
    figures = product | floor
    lines = (f"{name:<14}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
