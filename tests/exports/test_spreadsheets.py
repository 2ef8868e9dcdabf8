"""Case 14: what was typed is what opens, in calamine and in LibreOffice."""

import io
import shutil
import subprocess
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
from python_calamine import CalamineWorkbook

from competitions.matches.models import Seat
from competitions.roster.models import Pupil
from tests.exports.test_importers import RUNNING, WHOLE
from tests.support.needs import need
from tests.support.office import export, pupils_of, rows
from tests.support.record import attempt, record
from tests.support.school import make_class, pair_ids

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@pytest.fixture
def awkward(school, school_class):
    school.time_zone = "Australia/Sydney"
    school.save()
    sums = [
        attempt(0, answer="-3+5", target="2", value="2"),
        attempt(0, False, operations="/", answer="3/4", target="-3", value="3/4"),
    ]
    at = datetime(2026, 6, 1, 23, 30, 15, tzinfo=UTC)
    record(school_class, pair_ids(school_class)[:2], (1, 2), sums, at=at)
    Seat.objects.update(name="=1+1")
    Pupil.objects.update(given="Zoë", family="{=1+1}", source_id="00123")


def sheets(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tables = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    return {n: [dict(zip(t[0], row, strict=True)) for row in t[1:]] for n, t in tables.items()}


def in_libreoffice(tmp_path, files):
    """Opens the files in LibreOffice. Returns each cell's kind and text, by file, sheet and row."""
    program = need(shutil.which("soffice"), "this needs LibreOffice on PATH")
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    # With no dialog to read the byte order mark, it must be told that a CSV file is UTF-8.
    for ending, options in ((".xlsx", []), (".csv", ["--infilter=CSV:44,34,76"])):
        some = [name for name in files if name.endswith(ending)]
        command = [program, profile, "--headless", *options, "--convert-to", "fods", *some]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=180)

    def cells(row):
        for cell in row:
            assert f"{TABLE}formula" not in cell.attrib
            shown = (cell.get(f"{OFFICE}value-type"), "".join(cell.itertext()).strip())
            yield from [shown] * min(30, int(cell.get(f"{TABLE}number-columns-repeated", 1)))

    def lines(table):
        header, *rest = (list(cells(row)) for row in table.iter(f"{TABLE}table-row"))
        return [dict(zip((text for _, text in header), row, strict=False)) for row in rest]

    opened = {n: ElementTree.parse((tmp_path / n).with_suffix(".fods")) for n in files}
    return {
        name: {t.get(f"{TABLE}name"): lines(t) for t in tree.iter(f"{TABLE}table")}
        for name, tree in opened.items()
    }


def test_case_14_the_workbook_has_text_as_typed_and_real_numbers_and_times(awkward, signed_in):
    book = sheets(export(signed_in, "xlsx"))
    assert list(book) == ["Progress", "Results", "Attempts", "Practice", "Contests"]
    first, last = book["Attempts"][0], book["Attempts"][-1]
    assert book["Results"][0]["team"] == "=1+1"
    assert (first["answer"], first["source_id"], first["given"]) == ("-3+5", "00123", "Zoë")
    assert (last["answer"], last["value"], last["target"]) == ("3/4", "3/4", -3)
    assert first["time"].isoformat() == "2026-06-02T09:30:15"


def test_case_14_in_csv_nothing_runs_and_a_number_stays_one(awkward, signed_in):
    data = export(signed_in, "attempts")
    assert data.startswith(b"\xef\xbb\xbf")
    assert b",-3," in data
    assert [(r["answer"], r["given"]) for r in rows(data)[1:3]] == [
        ("'-3+5", "Zoë"),
        ("'3/4", "Zoë"),
    ]
    assert rows(export(signed_in, "results"))[0]["team"] == "'=1+1"


def test_case_14_in_libreoffice(awkward, teacher, signed_in, tmp_path):
    kinds = {"book.xlsx": "xlsx", "attempts.csv": "attempts", "results.csv": "results"}
    files = {name: export(signed_in, kind) for name, kind in kinds.items()}
    ids = (*WHOLE, *RUNNING)
    for pupil, each in zip(pupils_of(make_class(teacher, len(ids), "Elm")), ids, strict=True):
        Pupil.objects.filter(pk=pupil.pk).update(source_id=each, login=each)
    files["canvas.csv"] = export(signed_in, "canvas")
    # A file that has been saved again has lost its quotation marks.
    files["bare.csv"] = export(signed_in, "moodle").replace(b'"', b"")
    opened = in_libreoffice(tmp_path, files)
    shown = [*WHOLE[:4], "-12345", "447700900123", *(f"'{each}" for each in RUNNING)]
    for name, column in (("canvas", "SIS User ID"), ("bare", "Username")):
        cells = {row[column][1] for row in opened[f"{name}.csv"][name]}
        assert cells - {"", "123"} == set(shown)
    book = opened["book.xlsx"]
    first, third = book["Attempts"][0], book["Attempts"][2]
    assert book["Results"][0]["team"] == ("string", "=1+1")
    assert [first[c] for c in ("answer", "source_id", "given", "family", "time")] == [
        *(("string", text) for text in ("-3+5", "00123", "Zoë", "{=1+1}")),
        ("date", "2026-06-02 09:30:15"),
    ]
    assert (third["answer"], third["target"]) == (("string", "3/4"), ("float", "-3"))
    third = opened["attempts.csv"]["attempts"][2]
    assert (third["class"], third["given"]) == (("string", "Oak"), ("string", "Zoë"))
    assert (third["answer"], third["target"]) == (("string", "'3/4"), ("float", "-3"))
    assert opened["results.csv"]["results"][0]["team"] == ("string", "'=1+1")
