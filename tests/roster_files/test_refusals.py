"""Files that are not rosters, or are too large, are refused with the reason."""

import zipfile

import pytest

from competitions.roster_files.files import from_path
from competitions.roster_files.reader import Unclear
from competitions.roster_files.text import Unreadable
from tests.roster_files.rosters import compound, from_file, from_text, ods, xlsx, zipped

MB = 1024 * 1024
NO_NAMES = "does not look like a list of names"


def with_password(archive):
    flags = archive.index(b"PK\x01\x02") + 8
    return archive[:flags] + b"\x01" + archive[flags + 1 :]


NOT_ROSTERS = {
    "empty": (b"", "No names"),
    "numbers": ("1,2\n3,4\n", "No names"),
    "header alone": ("First name,Last name,Class\n", "No names"),
    "only teachers": ("Name,Role\nPat Ray,teacher\n", "row 2: a teacher"),
    "products": ("Name,Price\nPencil,0.40\nRuler,1.20\n", "goods"),
    "priced": ("Pencil,0.40\nRuler,1.20\n", "goods"),
    "invoice": ("Invoice 17\nName,Acme Ltd\nItem,Qty,Amount\nPencil,4,1.60\n", "goods"),
    "customers": ("Customer ID,First name,Last name,Company\n1,Pat,Ray,Acme\n", "goods"),
    "prose": (
        "Dear all,\nThe trip is on Monday, so bring a coat.\nWe will be back at 3.",
        NO_NAMES,
    ),
    "a sentence": ("The quick fox jumps over the lazy dog.", NO_NAMES),
    "code": ("import os\n\ndef main():\n    print(os.name)\n    return 0\n", NO_NAMES),
    "emails": ("ana@example.org\nbo@example.org\n", NO_NAMES),
    "one long word": ("a" * 200_000, "far too long"),
    "json": ('[{"name": "Ana"}]', "JSON"),
    "html": ("<!doctype html><p>Ana", "web page"),
    "picture": (b"\x89PNG\r\n", "picture"),
    "pdf": (b"%PDF-1.7", "PDF"),
    "docx": (zipped({"word/document.xml": ""}), "Word"),
    "doc": (compound("WordDocument", b""), "Word"),
    "binary": (b"Ana\x01\x02Li", "Save it as CSV"),
    "open quote": ('Name\n"Ana\nBo\nCy\n', "Line 2 opens a quotation mark"),
    "locked xlsx": (compound("EncryptedPackage", b""), "protected by a password"),
    "locked ods": (ods([["Ana"]], manifest="<manifest:encryption-data/>"), "protected by a"),
    "locked zip": (with_password(zipped({"a.csv": "Ana"})), "protected by a password"),
    "cut zip": (zipped({"a.csv": "Ana"})[:-9], "damaged"),
    "bzip2": (zipped({"a.csv": "Ana"}, zipfile.ZIP_BZIP2), "Unzip it"),
    "nested zip": (zipped({"a.zip": zipped({"a.csv": "Ana"})}), "inside a zip"),
    "zip of pictures": (zipped({"a.png": b"\x89PNG", "b.png": b"\x89PNG"}), "None of these"),
}
TOO_MUCH = {
    "upload": (lambda: b"a" * (8 * MB + 1), "8 MB"),
    "zip": (lambda: zipped({"a": b" " * 21 * MB, "b": b" " * 21 * MB}), "40 MB"),
    "inside a workbook": (lambda: zipped({"xl/workbook.xml": b" " * 41 * MB}), "40 MB"),
    "one string often": (lambda: xlsx({"A": [["a" * 30_000] * 50] * 30}), "40 MB"),
    "files": (lambda: zipped({f"{n}.csv": "Ana" for n in range(101)}), "100 files"),
    "sheets": (lambda: xlsx({f"S{n}": [["Ana"]] for n in range(101)}), "100 files or sheets"),
    "rows": (lambda: "a\n" * 100_001, "100,000 rows"),
    "sheet rows": (lambda: ods([["Ana"]], repeat=100_001), "100,000 rows"),
    "columns": (lambda: "a," * 501, "500 columns"),
    "sheet columns": (lambda: xlsx({"A": [["a"] * 501]}), "500 columns"),
    "cells": (lambda: "," * 5_000_001, "5 million cells"),
    "pupils": (lambda: "Ana\n" * 20_001, "20,000 pupils"),
}


@pytest.mark.parametrize(("data", "cause"), NOT_ROSTERS.values(), ids=NOT_ROSTERS)
def test_what_is_no_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        from_file(data)
    assert not isinstance(refusal.value, Unclear)


@pytest.mark.parametrize(("make", "limit"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_too_much_is_refused_with_the_limit(make, limit):
    with pytest.raises(Unreadable, match=limit):
        from_file(make())


def test_a_folder_has_the_limits_of_a_zip(tmp_path):
    for n in range(101):
        (tmp_path / f"{n}.csv").write_text("Ana")
    with pytest.raises(Unreadable, match="100 files"):
        from_path(tmp_path)


@pytest.mark.parametrize(
    "text",
    ["Name,Class,Amount\nAna Li,3B,4.50", "Pupil,Price\nAna Li,£4.50", "Name,Score\nAna Li,8.50"],
)
def test_a_class_list_may_have_sums_of_money_or_marks(text):
    assert [pupil.given for pupil in from_text(text).pupils] == ["Ana"]
