"""A school's busiest moments, on one process with SQLite. docs/performance.md has the method."""

import asyncio
import gc
import math
import random
import sys
import time

from games.dice import Dice
from tests.benchmarks.live import DRAIN_SECONDS, arguments, report
from tests.benchmarks.playing import School, allow_sockets, until
from tests.support.install import Install

BONUS_CLASS = 30
THINKING_SECONDS = (1, 5)
STARTING_SECONDS = 10
REPORT_SECONDS = 2


async def bonus(install, count, seconds):
    """Whole classes start together, and every tablet answers every target within seconds."""
    school, dice, due = School(install), Dice("bonus", time.time_ns()), {}
    for _ in range(math.ceil(count / BONUS_CLASS)):
        school.add(BONUS_CLASS, "educator-bonus", movement="stay", judge="most-cards")
    async with school.connected():
        staff = [
            school.screen(e, role) for e in school.lessons for role in ("teacher", "projector")
        ]
        await until(lambda: all(tablet.frame for tablet in school.tablets))
        gc.disable()
        started = time.perf_counter()
        while (now := time.perf_counter()) < started + seconds:
            for tablet in school.tablets:
                if tablet.can_move(now):
                    turn = (tablet, tablet.cued_at)
                    if now > due.setdefault(turn, now + random.uniform(*THINKING_SECONDS)):
                        del due[turn]
                        await tablet.play(tablet.lesson.move_for(tablet, dice))
                        await asyncio.sleep(0)
            await asyncio.sleep(0.01)
        await asyncio.sleep(DRAIN_SECONDS)
        await asyncio.gather(*(each.close() for each in staff))
    return {
        "classes": len(school.lessons),
        "starting": school.tally(before=started + STARTING_SECONDS),
        "playing": school.tally(started + STARTING_SECONDS),
    }


async def office(install, count, seconds):
    """Quiet, and then while a million attempts are exported and a class's report is reloaded."""
    from competitions.jobs.models import Job
    from tests.benchmarks.reports import fill_school
    from tests.support.classroom import CSRF, session_for

    administrator, _model, ours = fill_school()
    theirs = {"Cookie": f"oyclass_session={session_for(administrator)}; oyclass_csrf={CSRF}"}
    school, reports = School(install), 0
    school.add_mix(count)
    async with school.at_play() as driving:
        # The first night's backup is not what is being measured.
        await until(lambda: not Job.objects.filter(status__in=Job.UNFINISHED).exists())
        quiet = time.perf_counter()
        await asyncio.sleep(seconds)
        busy, asked = time.perf_counter(), {"format": "attempts", "of": "all"}
        assert (await school.browser.post("/exports/", data=asked, headers=theirs)).is_redirect
        export = Job.objects.filter(kind="export")
        while export.get().unfinished:
            path = f"/classes/{ours.pk}/arithmetic/?period=all"
            (await school.browser.get(path, headers=theirs)).raise_for_status()
            reports += 1
            await asyncio.sleep(REPORT_SECONDS)
        done = time.perf_counter()
        driving.cancel()
        await asyncio.sleep(DRAIN_SECONDS)
    return {
        "quiet": school.tally(quiet, busy),
        "busy": school.tally(busy, done),
        "exported_rows": export.get().outcome["rows"],
        "export_s": round(done - busy),
        "reports": reports,
    }


async def storm(install, count, seconds):
    """Every socket is cut at once. A tablet is playing when it has its table's view again."""
    school, times = School(install), []
    school.add_mix(count)
    async with school.at_play():
        await until(lambda: all(tablet.frame for tablet in school.tablets))
        for _ in range(3):
            cut = time.perf_counter()
            for tablet in school.tablets:
                tablet.cut()
            waiting = set(school.tablets)

            def all_playing(cut=cut, waiting=waiting):
                back = [t for t in waiting if cut < t.opened_at < t.shown_at and not t.frame.hold]
                waiting.difference_update(back)
                return not waiting

            await until(all_playing)
            times.append(round(time.perf_counter() - cut, 1))
            await asyncio.sleep(seconds / 3)
    return {"all_playing_after_s": times}


def main():
    peaks = {each.__name__: each for each in (bonus, office, storm)}
    parser = arguments(__doc__)
    parser.add_argument("peak", choices=peaks)
    options = parser.parse_args()
    allow_sockets()
    with Install() as install:
        install.set_django_up()
        figures = asyncio.run(peaks[options.peak](install, options.tablets, options.seconds))
        if "Traceback" in install.output:
            sys.exit(install.output)
    report(figures, options.json)


if __name__ == "__main__":
    main()
