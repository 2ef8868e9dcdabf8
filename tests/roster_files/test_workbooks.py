"""Reading rosters from spreadsheet workbooks."""

import sys
from datetime import date

import pytest

from competitions.roster_files import limits
from competitions.roster_files.reader import Listed, Unclear
from competitions.roster_files.text import Unreadable
from tests.roster_files.rosters import from_file, from_files, ods, placed, xls, xlsx, zipped

ROWS = [["ID", "First name", "Last name", "Class"], [123, " Zoë ", "O'Neil", 4]]
OAK, ASH = [["Name"], ["Ana Li"]], [["Name"], ["Bo Ng"]]
PLACED = [("Ana", "Li", ("Oak",)), ("Bo", "Ng", ("Ash",))]
confined = pytest.mark.skipif(sys.platform != "linux", reason="needs a memory limit")


@pytest.mark.parametrize("save", [lambda rows: xlsx({"Oak": rows}), xls, ods])
@pytest.mark.parametrize("wrap", [bytes, lambda data: zipped({"a/list": data})])
def test_a_workbook_is_read_with_its_numbers_as_typed(save, wrap):
    assert from_file(wrap(save(ROWS))).pupils == [Listed(2, "Zoë", "O'Neil", ("4",), "123")]


def test_rows_keep_their_numbers_when_the_table_is_not_in_the_corner():
    assert from_file(xlsx({"A": [[], [], [None, "Name"], [None, "Ana"]]})).pupils[0].row == 4


def test_a_class_that_became_a_date_is_pointed_out():
    roster = from_file(xlsx({"A": [["Name", "Class"], ["Ana", date(2001, 4, 3)]]}))
    assert roster.pupils[0].classes == ("2001-04-03",)
    assert "looks like a date" in roster.notes[0]


def test_a_merged_class_covers_its_rows():
    rows = [["Class", "Name"], [None, "Ana"], [None, "Bo"], [None, "Cy"]]
    book = xlsx({"A": rows}, lambda sheet: sheet.merge_range("A2:A3", "Oak"))
    assert [pupil.classes for pupil in from_file(book).pupils] == [("Oak",), ("Oak",), ()]


def test_each_sheet_is_a_class():
    sheets = {"Notes": [["Bring coats"]], "Oak": OAK, "Ash": ASH, "Old": ASH, "Staff": OAK, "E": []}
    roster = from_file(xlsx(sheets, lambda sheet: sheet.name == "Old" and sheet.hide()))
    assert placed(roster) == PLACED
    assert roster.notes == ["No pupils were taken from: Notes, Staff."]
    assert [column.field for column in roster.columns] == ["whole"]


def test_each_file_is_a_class():
    files = {"Oak.xlsx": xlsx({"Sheet1": OAK}), "Ash.txt": "Bo Ng", "logo.png": b"\x89PNG"}
    roster = from_files(files)
    assert (placed(roster), roster.columns) == (PLACED, [])


@pytest.mark.parametrize(
    ("sheets", "classes"),
    [
        ({"Oak": OAK}, [()]),
        ({"Sheet1": OAK, "Feuil2": ASH}, [(), ()]),
        ({"Oak": [["Name", "Class"], ["Ana", "3B"]], "Ash": ASH}, [("3B",), ("Ash",)]),
    ],
)
def test_a_sheets_name_is_a_class_only_when_nothing_else_could_be_meant(sheets, classes):
    assert [p.classes for p in from_files({"Book1.xlsx": xlsx(sheets)}).pupils] == classes


def test_rows_numbered_afresh_on_each_sheet_have_no_ids():
    sheets = {"Oak": [["ID", "Name"], [1, "Ana Li"]], "Ash": [["ID", "Name"], [1, "Bo Ng"]]}
    roster = from_file(xlsx(sheets))
    assert (placed(roster), {pupil.source_id for pupil in roster.pupils}) == (PLACED, {""})


def test_one_choice_of_columns_serves_every_sheet():
    book = xlsx({"Oak": [["Li", "Ana", "red"]] * 2, "Ash": [["Ng", "Bo", "blue"]] * 2})
    with pytest.raises(Unclear, match="Oak: "):
        from_file(book)
    assert placed(from_file(book, fields=["family", "given", ""]))[::2] == PLACED


@confined
def test_a_sheet_with_a_cell_in_the_far_corner_ends_only_its_own_process():
    with pytest.raises(Unreadable, match=r"far outside|100,000 rows"):
        from_file(xlsx({"A": OAK}, lambda sheet: sheet.write("XFD1048576", "x")))


@confined
def test_so_do_endlessly_repeated_rows():
    with pytest.raises(Unreadable, match=r"far outside|100,000 rows"):
        from_file(ods([["Ana"] * 400], repeat=1_000_000))


def test_the_damaged_one_of_several_workbooks_is_named():
    with pytest.raises(Unreadable, match=r"b\.xls: This workbook cannot be opened"):
        from_files({"a.xls": xls(OAK), "b.xls": xls(ASH)[:600]})


def test_a_workbook_that_outlasts_its_time_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_SECONDS", 0)
    with pytest.raises(Unreadable, match="too long"):
        from_file(xlsx({"A": OAK}))
