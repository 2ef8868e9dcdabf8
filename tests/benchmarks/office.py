"""Times a large import, the large exports, a backup and a restore, through the real command.

    uv run python -m tests.benchmarks.office [imports]

Each time is the whole command, from start to exit. Memory is its peak RSS, sampled every 50 ms. The
imports are of 10,000 pupils in 400 classes: a CSV file, the same file again, and a OneRoster zip.
The first and third include making the database. The rest use the school of a million attempts that
reports.py builds, and `imports` skips them.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import psutil

from tests.benchmarks import reports
from tests.benchmarks.school import set_up

PUPILS, CLASS_SIZE = 10_000, 25


def measure(data, *arguments):
    started = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-m", "oyclass", *map(str, arguments)],
        env=os.environ | {"OYCLASS_DATA_DIR": str(data)},
        stdout=subprocess.PIPE,
        text=True,
    )
    peak = 0
    while child.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, psutil.Process(child.pid).memory_info().rss)
        time.sleep(0.05)
    said = child.communicate()[0].splitlines()[0]
    assert child.returncode == 0
    name = " ".join(getattr(each, "name", each) for each in arguments)
    print(f"{name}: {time.perf_counter() - started:.1f} s, {peak / 1e6:.0f} MB. {said}", flush=True)


def write_rosters(folder):
    def name(number):
        return "".join("aeioulmnrt"[int(digit)] for digit in f"{number:05}").title()

    pupils = [(f"S{n:06}", name(n % 500), name(n), n // CLASS_SIZE) for n in range(PUPILS)]
    lines = (f"{pk},{given},{family},Class {room}\n" for pk, given, family, room in pupils)
    (folder / "plain.csv").write_text("Student ID,First name,Last name,Class\n" + "".join(lines))
    files = {
        "users.csv": ["sourcedId,role,givenName,familyName"]
        + [f"{pk},student,{given},{family}" for pk, given, family, _room in pupils],
        "classes.csv": ["sourcedId,title"]
        + [f"c{n},Class {n}" for n in range(PUPILS // CLASS_SIZE)],
        "enrollments.csv": ["sourcedId,classSourcedId,userSourcedId,role"]
        + [f"e{pk},c{room},{pk},student" for pk, _given, _family, room in pupils],
    }
    with ZipFile(folder / "oneroster.zip", "w") as package:
        for path, rows in files.items():
            package.writestr(path, "\n".join(rows))


def main(folder):
    write_rosters(folder)
    for data, roster in (("a", "plain.csv"), ("a", "plain.csv"), ("b", "oneroster.zip")):
        measure(folder / data, "roster", "import", folder / roster)
    if "imports" in sys.argv:
        return
    set_up()
    from django.conf import settings

    reports.fill_school()
    for kind in (["csv", "--table", "attempts"], ["xlsx"], ["oneroster"], ["canvas"]):
        measure(settings.DATA_DIR, "export", *kind, "--out", folder / "out")
    measure(settings.DATA_DIR, "backup", folder / "backup.zip")
    measure(folder / "restored", "restore", folder / "backup.zip")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
