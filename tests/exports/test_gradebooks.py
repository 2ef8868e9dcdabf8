"""The files exported for OneRoster, Canvas and Moodle."""

import re
from datetime import UTC, datetime

import pytest

from competitions.exports import oneroster, platforms
from competitions.roster.grouping import leave_class
from tests.support.office import export, pupils_of, rows, unzipped
from tests.support.record import attempt, record, spelled
from tests.support.school import make_class
from tests.support.server import ROOT

START = "sourcedId,status,dateLastModified,"
ITEM = "title,description,assignDate,dueDate,classSourcedId,categorySourcedId,"
RESULT = "lineItemSourcedId,studentSourcedId,scoreStatus,score,scoreDate,comment"
HEADERS = {
    "oneroster": {
        "categories": "title,weight",
        "lineItems": ITEM
        + "academicSessionSourcedId,resultValueMin,resultValueMax,schoolSourcedId",
        "results": RESULT + ",textScore,classSourcedId,inProgress,incomplete,late,missing",
    },
    "oneroster-1.1": {
        "categories": "title",
        "lineItems": ITEM + "gradingPeriodSourcedId,resultValueMin,resultValueMax",
        "results": RESULT,
    },
}
SUMS, WORDS = "oyclass arithmetic 2026-11-03", "oyclass spelling 2026-11-03"


@pytest.fixture
def marked(teacher):
    """One pupil has 2 sums right of 3, one is absent, one has 1 word of 1, and one has left."""
    ours = make_class(teacher, 4)
    ours.source_id, ours.school_source_id, ours.term_source_id = "c-1", "s-1", "t-1"
    ours.save()
    pupils = pupils_of(ours)
    for number, pupil in enumerate(pupils):
        pupil.source_id = f"00{number}"
        pupil.save()
    answers = [
        attempt(0),
        attempt(0),
        attempt(0, False),
        attempt(0, hinted=True),
        spelled(1, "cat"),
    ]
    groups = [[pupils[0].pk], [pupils[2].pk]]
    record(ours, groups, (2, 1), answers, at=datetime(2026, 11, 3, 10, tzinfo=UTC))
    leave_class(ours.enrolled().get(pupil=pupils[3]))
    return pupils


@pytest.mark.parametrize(("kind", "files"), [("oneroster", 21), ("oneroster-1.1", 13)])
def test_oneroster_has_the_standards_headers_and_a_manifest_row_for_every_file(
    marked, signed_in, kind, files
):
    package = unzipped(export(signed_in, kind))
    manifest = {row["propertyName"]: row["value"] for row in rows(package.pop("manifest.csv"))}
    assert {n: data.split(b"\r\n")[0].decode() for n, data in package.items()} == {
        f"{name}.csv": START + header for name, header in HEADERS[kind].items()
    }
    modes = {name[5:]: mode for name, mode in manifest.items() if name.startswith("file.")}
    assert len(modes) == files
    assert {n: m for n, m in modes.items() if m != "absent"} == dict.fromkeys(
        HEADERS[kind], "delta"
    )
    assert manifest["oneroster.version"] == ("1.1" if "1.1" in kind else "1.2")


def test_oneroster_marks_accuracy_excuses_the_absent_and_keeps_its_ids(marked, signed_in):
    first, again = (unzipped(export(signed_in, "oneroster")) for _ in range(2))
    items = {row["sourcedId"]: row for row in rows(first["lineItems.csv"])}
    results = rows(first["results.csv"])
    assert [
        (
            items[r["lineItemSourcedId"]]["title"],
            r["studentSourcedId"],
            r["scoreStatus"],
            r["score"],
        )
        for r in results
    ] == [
        (SUMS, "000", "fully graded", "67"),
        (SUMS, "001", "exempt", ""),
        (SUMS, "002", "exempt", ""),
        (WORDS, "000", "exempt", ""),
        (WORDS, "001", "exempt", ""),
        (WORDS, "002", "fully graded", "100"),
    ]
    categories = {row["sourcedId"] for row in rows(first["categories.csv"])}
    for item in items.values():
        quoted = ("classSourcedId", "schoolSourcedId", "academicSessionSourcedId", "dueDate")
        assert [item[column] for column in quoted] == ["c-1", "s-1", "t-1", "2026-11-03"]
        assert item["categorySourcedId"] in categories
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", item["dateLastModified"])
    ids = [row["sourcedId"] for row in results]
    assert ids == [row["sourcedId"] for row in rows(again["results.csv"])]
    assert len(set(ids)) == 6


def test_an_empty_oneroster_file_is_absent(marked, signed_in):
    package = unzipped(export(signed_in, "oneroster", last="2020-01-01"))
    assert sorted(package) == ["categories.csv", "manifest.csv"]
    assert b'"file.results","absent"' in package["manifest.csv"]


def test_canvas_leaves_its_own_id_empty_unless_it_gave_one(marked, signed_in):
    marked[1].canvas_id = "3012"
    marked[1].save()
    assert [list(row.values()) for row in rows(export(signed_in, "canvas"))] == [
        ["Points Possible", "", "", "", "", "100", "100"],
        ["Family000, Given000", "", "000", "", "Oak", "67", "EX"],
        ["Family001, Given001", "3012", "001", "", "Oak", "EX", "EX"],
        ["Family002, Given002", "", "002", "", "Oak", "EX", "100"],
    ]


def test_moodle_warns_before_the_download_of_a_pupil_whom_it_cannot_match(marked, signed_in):
    line = rows(export(signed_in, "moodle"))[0]
    assert (line["ID number"], line[SUMS], line[WORDS]) == ("000", "67", "")
    marked[2].source_id = ""
    marked[2].save()
    page = signed_in.post("/exports/", {"format": "moodle", "of": "all"}, follow=True).text
    assert page.index("1 pupil has no ID number") < page.index("/file/")


def test_every_gradebook_column_is_documented():
    page = (ROOT / "docs/office/exports.md").read_text("utf-8")
    columns = [c for files in oneroster.COLUMNS.values() for h in files.values() for c in h.split()]
    assert [
        c for c in (*columns, *platforms.CANVAS, *platforms.MOODLE) if f"`{c}`" not in page
    ] == []
