"""The keys of what commands print and the columns of every file, for a release's own school."""

import csv
import io
import json
import logging
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from competitions.exports.formats import FORMATS
from django.core.management import call_command
from django.test import Client
from icalendar import Calendar
from python_calamine import CalamineWorkbook

from competitions.roster.models import Staff
from oyclass.logs import Json
from tests.released.promises import keys_of
from tests.support.office import body, client_for, export, pupils_of, unzipped

ROSTER = "First name,Last name,Class\nNew,Child,Oak\n,,Oak\n"
COMMANDS = {
    "games": "games",
    "simulate": "simulate tots",
    "solve a sum": "solve 3 4 --target 7",
    "solve a word": "solve --word cat",
    "solve letters": "solve --words tac",
    "solve a line": "solve --line c.t",
    "solve what was meant": "solve --meant becuz",
    "draw": "draw round-robin --entrants 3",
    "roster import": "roster import roster.csv --dry-run",
    "export": "export moodle --out marks.csv",
    "backup": "backup backup.zip",
    "school list": "school list",
    "school invite": "school invite",
}


def outputs(restored: str) -> Iterator[str]:
    """`restored` is what `restore --json` printed. Files are written in the current folder."""
    head = Staff.objects.get(role=Staff.Role.ADMINISTRATOR)
    office, ours = client_for(head), head.school.classes.get(name="Oak")
    yield from keys_of(json.loads(restored), "restore --json: ")
    yield from _commands()
    yield from _health(office)
    for kind, each in FORMATS.items():
        yield from contents(f"export {kind}: {each.ending}", export(office, kind))
    for table in ("results", "attempts", "progress"):
        download = office.get(f"/classes/{ours.pk}/{table}.csv?period=all")
        yield from contents(f"class download: {table}.csv", body(download))
    for pupil in pupils_of(ours):
        yield from contents(
            "one child's copy.zip", body(office.get(f"/school/pupils/{pupil.pk}/copy/"))
        )
    for report in ("arithmetic", "spelling"):
        yield from figures(office, report, f"/classes/{ours.pk}/{report}/?period=all")
    yield from figures(office, "school", "/school/reports/?period=all")
    yield from _calendar()


def printed(line: str) -> object:
    out = io.StringIO()
    call_command(*line.split(), "--json", stdout=out)
    return json.loads(out.getvalue())


def _commands() -> Iterator[str]:
    Path("roster.csv").write_text(ROSTER)
    for name, line in COMMANDS.items():
        yield from keys_of(printed(line), f"{name} --json: ")
    for game in printed("games"):
        yield from (f"game {game['slug']} has the option {name}" for name in game["options"])
    backup = unzipped(Path("backup.zip").read_bytes())
    yield from (f"backup: {name}" for name in backup if not name.endswith(".jsonl"))
    manifest = json.loads(backup["manifest.json"])
    # Its tables follow the migrations, and are no promise.
    for part in ("tables", "sha256"):
        manifest[part] = {"*": next(iter(manifest[part].values()))}
    yield from keys_of(manifest, "backup: manifest.json")


def _health(office: Client) -> Iterator[str]:
    yield f"/healthz says {office.get('/healthz').text.strip()}"
    # With the worker down, `failing` has something in it whichever tests ran before.
    with patch("competitions.jobs.pulse.ALIVE_SECONDS", -1):
        report = office.get("/readyz").json()
    yield from keys_of(report, "/readyz: ")
    yield from keys_of(office.get("/check/?again").json(), "/check/?again: ")
    try:
        raise ValueError
    except ValueError:
        details = {"name": "any", "levelname": "ERROR", "lesson": 1, "match": 1}
        record = logging.makeLogRecord(details | {"exc_info": sys.exc_info()})
    yield from keys_of(json.loads(Json().format(record)), "log line: ")


def figures(office: Client, report: str, address: str) -> Iterator[str]:
    for key in sorted(set(re.findall(r"figure=([\w-]+)", office.get(address).text))):
        table = body(office.get(f"{address}&figure={key}&file=csv"))
        yield from contents(f"{report} report: {key}.csv", table)


def _calendar() -> Iterator[str]:
    printed("export ics --out rounds.ics")
    for part in Calendar.from_ical(Path("rounds.ics").read_bytes()).walk():
        yield from (f"export ics: {part.name} has {name}" for name in part)


def contents(name: str, data: bytes) -> Iterator[str]:
    if name.endswith(".zip"):
        for inner, content in unzipped(data).items():
            yield from contents(f"{name}/{inner}", content)
    elif name.endswith(".json"):
        yield from keys_of(json.loads(data), name)
    elif name.endswith(".xlsx"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheet_names:
            header = book.get_sheet_by_name(sheet).to_python(nrows=1)[0]
            yield from (f"{name}, sheet {sheet}, has the column {each}" for each in header)
    elif name.endswith(".csv"):
        header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
        yield from (f"{name} has the column {each}" for each in header)
        if name.endswith("/manifest.csv"):
            yield from (f"{name} has the row {row[0]}" for row in rows)
