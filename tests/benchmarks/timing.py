"""When moves are due, and how long they took from then."""

import asyncio
import gc
import random
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from contextlib import suppress

DRAIN_SECONDS = 3


def percentile(seconds, share):
    ordered = sorted(seconds)
    return round(ordered[int(share * (len(ordered) - 1))] * 1000, 1) if ordered else None


async def on_schedule(act, rate, seconds):
    """Calls `act` with its due time at random instants, however far behind the server is."""
    gc.collect()
    gc.disable()
    due, chance = time.perf_counter(), random.Random()
    woke, end = due, due + seconds
    while (due := due + chance.expovariate(rate)) < end:
        # Send overdue moves without sleeping, or a busy loop would fall ever further behind.
        if due > woke:
            await asyncio.sleep(due - time.perf_counter())
            woke = time.perf_counter()
        act(due)


async def until(check, seconds=120):
    async with asyncio.timeout(seconds):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def drain(links, seconds=DRAIN_SECONDS):
    """Waits for the last answers. Any that do not come are counted as unanswered."""
    with suppress(TimeoutError):
        await until(lambda: not any(each.unanswered for each in links), seconds)
    # A table's other views may be just behind.
    await asyncio.sleep(0.05)


def tally(tablets, since=0, before=float("inf")):
    """Counts and times the moves that were due between these times."""
    shown = defaultdict(dict)
    for tablet in tablets:
        for match, seq, at in tablet.views:
            shown[match].setdefault(seq, {}).setdefault(tablet, at)
    order = {match: sorted(places) for match, places in shown.items()}
    times, acknowledged, unanswered = [], [], 0
    by_game, reasons = Counter(), Counter()
    for tablet in tablets:
        for key, (due, match) in tablet.sent.items():
            if not match or not since <= due < before:
                continue
            answer, at = tablet.answers.get(key, (None, 0))
            if answer is None:
                unanswered += 1
            elif not answer.accepts:
                reasons[answer.message["key"]] += 1
            else:
                # Moves are committed in batches, with views only for a batch's last log entry.
                batch = order[match][bisect_left(order[match], answer.seq) :][:1]
                seen = shown[match][batch[0]] if batch else {}
                changed = seen.values() if seen.get(tablet, at + 1) <= at else ()
                times.append(max([at, *changed]) - due)
                acknowledged.append(at - due)
                by_game[tablet.lesson.game.slug] += 1
    return {
        "p50_ms": percentile(times, 0.5),
        "p99_ms": percentile(times, 0.99),
        "ack_p99_ms": percentile(acknowledged, 0.99),
        "moves": len(times),
        "moves_by_game": dict(by_game),
        "refused": reasons.total(),
        "refused_by_reason": dict(reasons),
        "unanswered": unanswered,
    }
