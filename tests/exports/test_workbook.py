"""The workbook writer. Its files are read back by calamine, or as XML by the standard library."""

import errno
import io
import tempfile
from datetime import date, datetime
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.conf import settings
from python_calamine import CalamineWorkbook

from competitions.sheets import workbook
from competitions.sheets.cells import Datelike, Id
from competitions.sheets.workbook import Sheet, write_workbook

TEXTS = [
    *("=1+1", "{=1}", "+1", "@A1", "00123", "1", "1e5", "3/4", "TRUE", "#N/A", "'quoted"),
    *("https://school.example/a", "mailto:a@school.example", "internal:A1"),
    *("<r>x</r>", "<r><t>x</t></r>", "<a & b>", "&amp;", "]]>", "{0}"),
    *("_x0041_", "_x005F_", "_x0041_x0042_", "_x0041\x07", "nul\x00", "bell\x07", "\x1f"),
    *(" spaced ", "\ttab", "two\nlines", "two\r\nlines", "李明 ليلى 🚀", "é" * 32_767),
    *(Datelike("3 - 4"), Id("-Kx9a")),
]


def written(*sheets):
    write_workbook(out := io.BytesIO(), sheets)
    return out.getvalue()


def read(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def xml(data, part="worksheets/sheet1"):
    return ElementTree.fromstring(ZipFile(io.BytesIO(data)).read(f"xl/{part}.xml"))


def column_of(cells):
    return written(Sheet("One", ["a"], [[each] for each in cells]))


def test_text_stays_text_in_a_cell_and_in_the_header():
    data = written(Sheet("One", TEXTS, [TEXTS]))
    assert read(data) == {"One": [TEXTS, TEXTS]}
    assert {each.get("t") for each in xml(data).iterfind(".//{*}c")} == {"inlineStr"}
    assert xml(data).findall(".//{*}f") == xml(data).findall(".//{*}hyperlink") == []


def test_characters_that_xml_cannot_hold_are_escaped_as_the_standard_says():
    texts = ["a\ud800b", "\udfff", "\ufffe\uffff"]
    data = column_of(texts)
    stored = [each.text for each in xml(data).iterfind(".//{*}t")]
    assert stored == ["a", "a_xD800_b", "_xDFFF_", "_xFFFE__xFFFF_"]
    assert len(read(data)["One"]) == 4


@pytest.mark.parametrize(
    ("text", "kept"),
    [("a" * 32_768, "a" * 32_766), ("a" + "🚀" * 20_000, "a" + "🚀" * 16_382)],
    ids=["letters", "pairs of units"],
)
def test_text_too_long_for_excel_is_visibly_cut_and_its_row_goes_on(text, kept, caplog):
    data = written(Sheet("One", ["a", "b"], [[text, "next"]]))
    assert read(data)["One"][1] == [kept + "…", "next"]
    assert "was cut: One, row 2, column 1" in caplog.text


def test_numbers_days_and_times_are_real_and_empty_cells_keep_their_place():
    at = datetime.fromisoformat("2026-06-02T09:30:15")
    row = [0, None, -3, "", 2.5, 999_999_999_999_999, date(2024, 2, 29), at]
    data = written(Sheet("One", list("abcdefgh"), [row]))
    assert read(data)["One"][1] == ["" if each is None else each for each in row]
    codes = {each.get("formatCode") for each in xml(data, "styles").iterfind(".//{*}numFmt")}
    assert codes == {r"yyyy\-mm\-dd", r"yyyy\-mm\-dd\ hh:mm:ss"}


def test_the_header_is_bold_and_frozen_and_columns_fit_their_text():
    data = written(Sheet("One", ["n", "a long title", "c"], [["12345678", 1, "x" * 200]]))
    sheet, styles = xml(data), xml(data, "styles")

    def is_bold(cell):
        style = styles.find("{*}cellXfs")[int(cell.get("s", 0))]
        return styles.find("{*}fonts")[int(style.get("fontId"))].find("{*}b") is not None

    assert [is_bold(each) for each in sheet.iterfind(".//{*}c")] == [True] * 3 + [False] * 3
    assert [sheet.find(".//{*}pane").get(each) for each in ("ySplit", "state")] == ["1", "frozen"]
    assert [int(float(each.get("width"))) for each in sheet.iterfind(".//{*}col")] == [10, 14, 60]


@pytest.mark.parametrize(
    ("limit", "to", "each"), [("MOST_ROWS", 700, 700), ("_MOST_BYTES", 1, 500)]
)
def test_rows_past_a_sheets_limit_go_on_to_the_next(limit, to, each, monkeypatch):
    monkeypatch.setattr(workbook, limit, to)
    name, rows = "L" * 27, [[n] for n in range(2 * each)]
    sheets = [Sheet(name, ["n"], iter(rows)), Sheet("None", ["n"], [])]
    assert write_workbook(out := io.BytesIO(), sheets) == 2 * each
    assert list(read(out.getvalue()).items()) == [
        (name, [["n"], *rows[:each]]),
        (f"{name} 2", [["n"], *rows[each:]]),
        ("None", [["n"]]),
    ]


def test_a_column_past_excels_last_is_an_error_and_is_not_dropped():
    with pytest.raises(ValueError, match="column 16385"):
        written(Sheet("One", ["a"] * 16_385, []))


@pytest.fixture
def left_behind(tmp_path, monkeypatch):
    """Files in the system's temporary folder or in ours, and any of ours that are still open."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    ours = settings.DATA_DIR / "scratch"

    def still_open():
        with_names = (each.readlink() for each in Path("/proc/self/fd").glob("*") if each.exists())
        return [each for each in with_names if each.is_relative_to(ours)]

    return lambda: [*tmp_path.iterdir(), *ours.glob("*"), *still_open()]


def test_rows_wait_in_the_data_folder_and_are_gone_afterwards(left_behind, tmp_path):
    def rows():
        yield from [["Quillfeather"]] * 1000
        (waiting,) = settings.DATA_DIR.glob("scratch/*/*")
        assert "Quillfeather" in waiting.read_text()
        assert list(tmp_path.iterdir()) == []

    written(Sheet("One", ["a"], rows()))
    assert left_behind() == []


def test_an_error_among_the_rows_writes_nothing_and_leaves_nothing(left_behind):
    def rows():
        yield from [["Quillfeather"]] * 1000
        raise LookupError

    with pytest.raises(LookupError) as _kept_with_its_frames:
        write_workbook(out := io.BytesIO(), [Sheet("One", ["a"], rows())])
    assert (out.getvalue(), left_behind()) == (b"", [])


def test_a_full_disk_is_reported_as_itself_and_leaves_nothing(left_behind):
    class Full(io.BytesIO):
        has_failed = False

        def write(self, data):
            if not self.has_failed:
                self.has_failed = True
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

    with pytest.raises(OSError, match="No space left"):
        write_workbook(Full(), [Sheet("One", ["a"], [["Quillfeather"]])])
    assert left_behind() == []
