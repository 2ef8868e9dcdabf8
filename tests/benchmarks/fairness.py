"""Races between two equally quick players, of whom one has bad Wi-Fi or lies about its time.

    uv run python -m tests.benchmarks.fairness [--races 2000] [--tablets 280] [--json]

Simulated tablets play Slap Match at tables of two, where the fastest wins. Each thinks for 1.5 s,
with a standard deviation of 0.3 s, so each should win half of the races. One at each table is
"odd", in one of three ways:

- slow: it is behind a proxy that holds each piece of data for 70 to 130 ms, each way.
- slow_by_arrival: the same, but no tablet reports how long it thought, so arrival decides.
- liar: it reports that it took no time, and answers pings half a second late.

The server credits the time that a tablet reports, but no less than its own measurement minus an
allowance. The allowance is the socket's recent round trip plus 50 ms, and at most 250 ms. The liar
delays its pings to get the whole allowance. A gain is the true time less the credited time.

A race counts when both tablets had an answer. Ties, within 40 ms, are reported apart. A run takes
about 15 minutes. The published figures are from version 1's server, with 1,000 more tablets playing
on the same cores. This command does not start those.
"""

import argparse
import asyncio
import random
import time
from collections import defaultdict
from contextlib import suppress
from statistics import median

import msgspec

from games.dice import Dice
from games.inputs import Press, Sum
from tests.benchmarks.command import report, run, within
from tests.benchmarks.playing import CLASS, School, view_in
from tests.benchmarks.tablets import Tablet
from tests.benchmarks.timing import until
from tests.support.install import Install

ONE_WAY_SECONDS = (0.07, 0.13)
THINKING_SECONDS = (1.5, 0.3)
"""The mean and the standard deviation."""
LATE_PONG_SECONDS = 0.5


async def slow_proxy(port):
    """Delays each piece of data by a random time, and keeps the pieces in order."""

    async def carry(reader, writer):
        held = asyncio.Queue()

        async def deliver():
            while (piece := await held.get())[1]:
                await asyncio.sleep(piece[0] - time.perf_counter())
                writer.write(piece[1])
            writer.close()

        delivering, data = asyncio.create_task(deliver()), True
        while data:
            try:
                data = await reader.read(65536)
            except OSError:
                data = b""
            held.put_nowait((time.perf_counter() + random.uniform(*ONE_WAY_SECONDS), data))
        await delivering

    async def accept(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer))

    return await asyncio.start_server(accept, "127.0.0.1", 0)


class Racer(Tablet):
    """It answers each target once, after thinking, and says how long that took."""

    def __init__(self, *arguments, claims, slow=False, lies=False):
        super().__init__(*arguments)
        self.claims, self.slow, self.lies = claims, slow, lies
        self.seats = {}
        self.thoughts, self._raced, self._dice = {}, None, Dice("race", time.time_ns())

    def hear(self, frame, text, at):
        super().hear(frame, text, at)
        if frame.type == "view":
            self.seats[frame.match] = self.shown["seat"]
        if frame.type == "view" and not frame.hold and frame.view.phase == "play":
            race = (frame.match, frame.view.cue)
            if frame.view.actions and race != self._raced:
                self._raced = race
                self._thinking = asyncio.create_task(self._answer(race, view_in(text).view, at))

    async def _answer(self, race, view, seen):
        moves = self.lesson.game.suggest(view, self.lesson.rules, self._dice)
        move = next((each for each in moves if isinstance(each, Sum)), Press(view.cue, "pass"))
        await asyncio.sleep(seen + random.gauss(*THINKING_SECONDS) - time.perf_counter())
        thought = round((time.perf_counter() - seen) * 1000)
        if isinstance(move, Sum):
            self.thoughts[race] = thought
        said = {"thought": 0 if self.lies else thought} if self.claims else {}
        message = {"type": "move", "match": race[0], "move": msgspec.to_builtins(move)}
        self.ask(message | said)

    def pong(self, number):
        """A liar makes its Wi-Fi look as bad as it can."""
        asyncio.get_running_loop().call_later(LATE_PONG_SECONDS * self.lies, super().pong, number)


def races(school, since):
    """Yields the odd tablet's outcome and gain in ms, for each race that both could answer."""
    from competitions.matches.models import Entry

    thinkers = defaultdict(list)
    for tablet in school.tablets:
        for race in list(tablet.thoughts):
            thinkers[race].append(tablet)
    winners, credited = {}, {}
    for match, events in Entry.objects.filter(pk__gt=since).values_list("match", "events"):
        for event in events:
            if event["kind"] == "round-won":
                winners[match, event["cue"]] = event["seats"]
            elif event["kind"] == "attempt":
                credited[match, event["cue"], event["seat"]] = event["ms"]
    for race, seats in winners.items():
        odd = [each for each in thinkers[race] if each.slow or each.lies]
        if len(thinkers[race]) == 2 and len(odd) == 1:
            seat, thought = odd[0].seats[race[0]], odd[0].thoughts[race]
            # Both were right, so a round that nobody won was a tie.
            outcome = "won" if seat in seats else "lost" if seats else "tied"
            yield outcome, thought - credited.get((*race, seat), thought)


async def measure(install, wanted, tablets, claims=True, odd="slow"):
    from competitions.matches.models import Entry

    sizes = [min(CLASS, tablets - first) for first in range(0, tablets, CLASS)]
    plans = [(size, "slap-match", {"table_size": 2, "judge": "fastest"}) for size in sizes]
    school, proxy = School(install, plans), await slow_proxy(install.servers[0].port)
    far = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"

    def racer(lesson, token, place):
        url = far if place % 2 and odd == "slow" else install.url
        return Racer(url, lesson.pk, token, claims=claims, **{odd: bool(place % 2)})

    async with proxy, school.connected(racer):
        await until(lambda: all(tablet.frame for tablet in school.tablets))
        since, found = Entry.objects.order_by("pk").values_list("pk", flat=True).last() or 0, []
        for _ in range(360):
            await asyncio.sleep(5)
            if sum(len(each.thoughts) for each in school.tablets) < 2 * wanted:
                continue
            found = await asyncio.to_thread(list, races(school, since))
            if sum(outcome != "tied" for outcome, _gain in found) >= wanted:
                break
    decided = [outcome for outcome, _gain in found if outcome != "tied"][:wanted]
    gains = [gain for _outcome, gain in found]
    return {
        "decided": len(decided),
        "won_percent": round(100 * decided.count("won") / len(decided), 1),
        "tied_percent": round(100 * sum(each == "tied" for each, _ in found) / len(found), 1),
        "median_gain_ms": median(gains),
        "most_gain_ms": max(gains),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--races", type=within(1, 20_000), default=2000)
    parser.add_argument("--tablets", type=within(2, 1000), default=280)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with Install() as install:
        install.set_django_up()
        ways = {"slow": {}, "slow_by_arrival": {"claims": False}, "liar": {"odd": "lies"}}
        figures = {
            name: run(measure(install, options.races, options.tablets // 2 * 2, **way))
            for name, way in ways.items()
        }
    report(figures, options.json)


if __name__ == "__main__":
    main()
