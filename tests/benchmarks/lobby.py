"""A whole school checks in to one lobby and plays a round, beside an ordinary lesson.

    uv run python -m tests.benchmarks.lobby --pupils 1000 [--json]
    uv run python -m tests.benchmarks.lobby --scaling    # 1,000 and 333 pupils, in turn

Pupils in classes of about 30, two to a tablet, join a Swiss tournament's lobby at random over 20
seconds. Half of the tablets type the code and half follow the link. Each picks its class and then
its names, while the organiser's page and a projector are connected. The round starts by itself:
Slap Match at tables of two, for one minute, with 1 to 5 seconds' thought for each move. Meanwhile
28 tablets play Slap Match in another lesson, the "neighbour", timed as in live.py.

No tablet loads scripts or pictures. A real one on its first visit fetches about 100 files, at 1.5
ms of processor time each. The server's name is not announced on the network.

- seating_seconds: from the last tablet sending its names until every tablet has its table's view,
  which includes the draw. seating_after_ack_seconds starts when those names are acknowledged.
- unfinished_tables: those with no result when the round ends, or after --seconds of play.
- neighbour_p99_ms, cpu_seconds: from setting up the tournament to the end of the round. `stages`
  splits them into opening the lobby, checking in, seating and play.
- cpu_seconds_less_neighbour: an estimate of the lobby's own share. It subtracts the rate that was
  measured just before the lobby opened.
- rss_mb, pss_mb: the peak over all the server's processes, sampled every 2 seconds.

--scaling shows whether the cost grows faster than the number of pupils. The server rereads a small
lobby more often than a large one, so a third of the pupils cost more than a third as much.

It exits with 1 if anybody was not checked in or not seated.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import time
from contextlib import asynccontextmanager, suppress
from functools import partial

from tests.benchmarks.command import alternate, report, run, within
from tests.benchmarks.hall import Hall
from tests.benchmarks.playing import CLASS, MIX, TABLE, School
from tests.benchmarks.timing import drain, percentile, tally, until
from tests.benchmarks.usage import Meter, megabytes
from tests.support.install import Install
from tests.support.server import ROOT

NEIGHBOUR = (CLASS, "slap-match", MIX["slap-match"] | {"table_size": TABLE})
PATIENCE_SECONDS = 120


def next_door(school, began, ended):
    moves = tally(school.tablets, began, ended)
    return {f"neighbour_{key}": moves[key] for key in ("p50_ms", "p99_ms", "moves", "unanswered")}


class Stages:
    """What each part of the run cost, and how long the other lesson's moves took meanwhile."""

    def __init__(self, school):
        self._school, self._spans = school, {}

    @asynccontextmanager
    async def of(self, name, seconds):
        """A stage that runs out of time ends there, and the figures show what was left undone."""
        meter, began = Meter(self._school.install.servers), time.perf_counter()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                yield
        self._spans[name] = (began, time.perf_counter(), meter.figures()["cpu_seconds"])

    def figures(self):
        stages = {}
        for name, (began, ended, cpu) in self._spans.items():
            stages[name] = {"seconds": round(ended - began, 1), "cpu_seconds": cpu}
            stages[name] |= next_door(self._school, began, ended)
        return stages


async def look_after(hall, peak):
    """Notes the most memory used, and gives up on silent sockets as a browser would."""
    while True:
        for key, now in (await asyncio.to_thread(megabytes, hall.school.install.servers)).items():
            peak[key] = max(now, peak.get(key, 0))
        for each in hall.screens:
            each.watch()
        await asyncio.sleep(2)


async def play_round(hall, stages, options):
    from competitions.tournaments.models import Round

    tablets = hall.tablets
    async with stages.of("check_in", options.arrival + PATIENCE_SECONDS):
        await hall.arrive(options.arrival)
    async with stages.of("seating", PATIENCE_SECONDS):
        # The round starts by itself when the last child is in.
        await until(lambda: sum(bool(each.frame) for each in tablets) >= hall.seats, None)
    hall.watch_tables()
    async with stages.of("play", options.seconds):
        await until(lambda: all(t.frame.view.phase == "over" for t in tablets if t.frame), None)
        while not Round.objects.filter(pk=hall.round.pk, status=Round.Status.DONE).exists():  # noqa: ASYNC110
            await asyncio.sleep(0.25)
    for each in tablets:
        each.resting = True


def lobby_figures(hall):
    from competitions.tournaments.models import Fixture

    tablets, moves = hall.tablets, tally(hall.tablets)
    named = [(t.sent[t.names_key][0], t.answers[t.names_key][1]) for t in tablets if t.names_key]
    first_views = sorted(each.views[0][2] for each in tablets if each.views)[: hall.seats]

    def seated_after(times):
        return round(first_views[-1] - max(times), 2) if len(first_views) == hall.seats else None

    return {
        "checked_in": sum(len(each.shown.get("ours", ())) for each in tablets),
        "tablets": len(tablets),
        "seated_tablets": len(first_views),
        "seating_seconds": seated_after(sent for sent, _answered in named),
        "seating_after_ack_seconds": seated_after(answered for _sent, answered in named),
        "tables": hall.row.matches.count(),
        "unfinished_tables": hall.round.fixtures.filter(status__in=Fixture.UNFINISHED).count(),
        "largest_tablet_frame_bytes": max((each.largest_frame for each in tablets), default=0),
        "largest_staff_frame_bytes": max(each.largest_frame for each in hall.staff),
        "sent_to_tablets_mb": round(sum(each.bytes_heard for each in tablets) / 2**20, 1),
        "sent_to_staff_mb": round(sum(each.bytes_heard for each in hall.staff) / 2**20, 1),
        "reconnections": sum(max(0, each.connections - 1) for each in hall.screens),
        "join_p99_ms": percentile([each.join_seconds for each in tablets], 0.99),
        "names_p99_ms": percentile([answered - sent for sent, answered in named], 0.99),
    } | {key: moves[key] for key in ("moves", "p50_ms", "p99_ms", "refused", "unanswered")}


async def measure(school, hall, options):
    stages, peak = Stages(school), {}
    async with school.at_play() as driving:
        async with stages.of("before", None):
            await asyncio.sleep(options.arrival / 2)
        meter, began = Meter(school.install.servers), time.perf_counter()
        async with stages.of("opening", None):
            await hall.open(options.format)
        looking = asyncio.create_task(look_after(hall, peak))
        await play_round(hall, stages, options)
        used, ended = meter.figures(), time.perf_counter()
        driving.cancel()
        looking.cancel()
        await drain([*school.tablets, *hall.tablets])
        await asyncio.gather(*(each.close() for each in hall.screens))
    by_stage = stages.figures()
    idle = by_stage["before"]["cpu_seconds"] / by_stage["before"]["seconds"] * (ended - began)
    return (
        lobby_figures(hall)
        | next_door(school, began, ended)
        | school.own_delay(began)
        | used
        | peak
        | {"cpu_seconds_less_neighbour": round(used["cpu_seconds"] - idle, 2), "stages": by_stage}
    )


def once(options):
    with Install() as install:
        install.set_django_up()
        school = School(install, [NEIGHBOUR])
        figures = run(measure(school, Hall(school, options.pupils), options))
        if "Traceback" in install.output:
            sys.exit(install.output)
    return figures


def in_a_new_process(options, pupils):
    """Django can be pointed at only one database in a process's life."""
    flags = [f"--{name}={getattr(options, name)}" for name in ("format", "arrival", "seconds")]
    command = [sys.executable, "-m", __spec__.name, f"--pupils={pupils}", *flags, "--json"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"The run with {pupils} pupils failed: {done.stdout.strip()}")
    return json.loads(done.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pupils", type=within(12, 2000), default=1000)
    parser.add_argument("--format", choices=("swiss", "round-robin", "mixer"), default="swiss")
    parser.add_argument("--arrival", type=within(1, 600), default=20, help="seconds, for all")
    parser.add_argument("--seconds", type=within(1, 600), default=180, help="at most, for play")
    parser.add_argument("--scaling", action="store_true", help="take turns with a third as many")
    parser.add_argument("--rounds", type=within(1, 20), default=3, help="of --scaling")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.scaling and options.pupils < 36:
        parser.error("--scaling needs at least 36 pupils")
    if options.scaling:
        sizes = (options.pupils, options.pupils // 3)
        ways = {f"{n} pupils": partial(in_a_new_process, options, n) for n in sizes}
        compared = ("cpu_seconds", "cpu_seconds_less_neighbour")
        return report(alternate(ways, options.rounds, compared), options.json)
    report(figures := once(options), options.json)
    left_out = figures["checked_in"] < options.pupils or figures["seating_seconds"] is None
    sys.exit("Some pupils were not checked in or not seated." if left_out else 0)


if __name__ == "__main__":
    main()
