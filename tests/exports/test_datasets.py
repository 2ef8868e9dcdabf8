"""The exported CSV datasets: their rows, their columns, and text that looks like a formula."""

import csv
import io

import pytest

from competitions.exports.contests import CONTEST_COLUMNS
from competitions.exports.datasets import DATASETS
from competitions.roster.models import Pupil
from competitions.sheets.csv_file import write_csv
from tests.support.practised import practised
from tests.support.record import attempt, record
from tests.support.school import pair_ids
from tests.support.server import ROOT


def download(client, school_class, table):
    response = client.get(f"/classes/{school_class.pk}/{table}.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_results_have_a_row_for_each_pupil_in_each_game(signed_in, school_class):
    record(school_class, pair_ids(school_class)[:3], (2, 1, 3))
    rows = download(signed_in, school_class, "results")
    assert [(r["given"], r["place"], r["out_of"], r["points"]) for r in rows[::2]] == [
        ("Given002", "1", "3", "100.0"),
        ("Given000", "2", "3", "55.0"),
        ("Given004", "3", "3", "10.0"),
    ]
    assert len(rows) == 6


@pytest.mark.parametrize("name", ["=1+1", "+1", "-x", "@x", "＝1", "\tx"])
def test_no_text_runs_as_a_formula(signed_in, school_class, name):
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0)])
    practised(school_class, Pupil.objects.first(), school_class.school.today())
    Pupil.objects.update(given=name, family="Zoë")
    for table in DATASETS:
        row = download(signed_in, school_class, table)[0]
        assert (row["given"], row["family"]) == (f"'{name}", "Zoë")


def test_a_negative_number_stays_a_number_and_a_fraction_is_no_date(signed_in, school_class):
    wrong = attempt(0, False, 2500, "/", answer="3 / 4", target="-3", value="3/4")
    record(school_class, pair_ids(school_class)[:2], (1, 2), [wrong])
    row = download(signed_in, school_class, "attempts")[0]
    columns = ("target", "answer", "value", "correct", "seconds", "operations", "work")
    assert [row[c] for c in columns] == ["-3", "'3 / 4", "'3/4", "0", "2.5", "division", "shared"]


def test_a_class_name_cannot_break_the_downloads_header(signed_in, school_class):
    school_class.name = 'Zoë "3B"\r\nX: y'
    school_class.save()
    header = signed_in.get(f"/classes/{school_class.pk}/results.csv")["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''zo%C3%AB-3b-x-y-results.csv"


def test_every_column_is_documented():
    page = (ROOT / "docs/office/exports.md").read_text("utf-8")
    headers = [CONTEST_COLUMNS, *(header for header, _ in DATASETS.values())]
    assert [c for header in headers for c in header if f"`{c}`" not in page] == []


def test_no_heading_runs_as_a_formula():
    write_csv(out := io.BytesIO(), ["Name", "=1+1"], [], mark=False)
    assert out.getvalue() == b"Name,'=1+1\r\n"
