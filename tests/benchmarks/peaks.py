"""Times a school's busiest moments, on one server with SQLite.

    uv run python -m tests.benchmarks.peaks bonus --seconds 60    # or office, or storm

Moves are timed as in live.py.

- bonus: classes of 30 tablets play Educator Bonus, and every teacher presses Start at the same
  instant. Each tablet answers in 1 to 5 seconds. The start lasts until 10 seconds after the last
  tablet has its view, and p99_ratio is its 99th percentile divided by that of the later play. The
  pupils have no earlier races for the server to read, so a real school's start has more to do.
- office: live.py's load runs alone, and then while a million attempts are exported and a class's
  report is reloaded, with 2 seconds between loads.
- storm: under live.py's load, every socket is cut at once, three times. Each time is until every
  tablet has its table's view again.
"""

import asyncio
import gc
import math
import sys
import time

from tests.benchmarks.command import arguments, report, run
from tests.benchmarks.playing import School, mix
from tests.benchmarks.tablets import Thinker
from tests.benchmarks.timing import drain, tally, until
from tests.benchmarks.usage import Meter
from tests.support.install import Install

BONUS_CLASS = 30
THINKING_SECONDS = (1, 5)
STARTING_SECONDS = 10
REPORT_SECONDS = 2


async def bonus(install, count, seconds):
    """Whole classes start together, and every tablet answers every target within seconds."""
    plan = (BONUS_CLASS, "educator-bonus", {"movement": "stay", "judge": "most-cards"})
    school = School(install, [plan] * math.ceil(count / BONUS_CLASS))

    def thinker(lesson, token, _place):
        return Thinker(install.url, lesson.pk, token, seconds=THINKING_SECONDS)

    gc.disable()
    async with school.connected(thinker):
        # Every teacher presses Start now.
        pressed, meter = time.perf_counter(), Meter(install.servers)
        await until(lambda: all(tablet.frame for tablet in school.tablets))
        dealt = time.perf_counter()
        await asyncio.sleep(seconds)
        ended = time.perf_counter()
        for tablet in school.tablets:
            tablet.resting = True
        await drain(school.tablets)
        used = meter.figures()
    starting = tally(school.tablets, before=dealt + STARTING_SECONDS)
    playing = tally(school.tablets, dealt + STARTING_SECONDS, ended)
    both_timed = starting["moves"] and playing["moves"]
    return used | {
        "classes": len(school.lessons),
        "all_started_s": round(dealt - pressed, 1),
        "starting": starting,
        "playing": playing,
        "starting_p99_ms": starting["p99_ms"],
        "playing_p99_ms": playing["p99_ms"],
        "p99_ratio": round(starting["p99_ms"] / playing["p99_ms"], 2) if both_timed else None,
    }


async def office(install, count, seconds):
    """Times play alone, and then during a large export while a class's report is reloaded."""
    from competitions.jobs.models import Job
    from tests.benchmarks.reports import fill_school
    from tests.support.classroom import CSRF, session_for

    administrator, _model, ours = fill_school()
    theirs = {"Cookie": f"oyclass_session={session_for(administrator)}; oyclass_csrf={CSRF}"}
    school, reports = School(install, mix(count)), 0
    async with school.at_play() as driving:
        # Let a new install's first backup finish, so that it is not measured.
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
        await drain(school.tablets)
    return {
        "quiet": tally(school.tablets, quiet, busy),
        "busy": tally(school.tablets, busy, done),
        "exported_rows": export.get().outcome["rows"],
        "export_s": round(done - busy),
        "reports": reports,
    }


async def storm(install, count, seconds):
    """Every socket is cut at once. A tablet is playing when it has its table's view again."""
    school, times = School(install, mix(count)), []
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
    with Install() as install:
        install.set_django_up()
        figures = run(peaks[options.peak](install, options.tablets, options.seconds))
        if "Traceback" in install.output:
            sys.exit(install.output)
    report(figures, options.json)


if __name__ == "__main__":
    main()
