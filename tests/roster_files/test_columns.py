"""Choosing a roster's columns when the reader cannot tell which is which."""

import msgspec
import pytest

from competitions.roster_files.files import Grid, pasted, unpack
from competitions.roster_files.reader import Column, Listed, Unclear, read
from tests.roster_files.rosters import ONEROSTER, from_text, placed, xlsx

ACCOUNTS = (
    "Name,Password,Set,Role,UPN\nAna Li,hunter2,Oak,student,A1\nPat Ray,hunter2,Oak,teacher,\n"
)


def test_columns_are_shown_with_examples_but_no_passwords():
    assert from_text(ACCOUNTS).columns[:3] == [
        Column("Name", "whole", ("Ana Li", "Pat Ray")),
        Column("Password", "", ()),
        Column("Set", "", ("Oak",)),
    ]


def test_tables_make_the_journey_to_the_page_and_back_without_passwords():
    book = xlsx({"Oak": [["Name", "Kennwort"], ["Ana Li", "hunter2"]]})
    tables = unpack([("a.xlsx", book), ("users.csv", ONEROSTER["users.csv"].encode())])
    sent = msgspec.json.encode(tables + pasted("Li, Ana"))
    assert b"hunter2" not in sent
    assert msgspec.json.decode(sent, type=list[Grid]) == tables + pasted("Li, Ana")


def test_a_choice_of_columns_still_leaves_out_teachers():
    roster = from_text(ACCOUNTS, fields=["whole", "", "class", "", ""])
    assert roster.pupils == [Listed(2, "Ana", "Li", ("Oak",), national_id="A1")]
    assert [column.field for column in roster.columns] == ["whole", "", "class", "", ""]


@pytest.mark.parametrize(
    "text",
    [
        ACCOUNTS,
        "Li, Ana\nNg, Bo",
        "Ana Li, Bo Ng, Cy Oz",
        "Ana,Li\nBo Ng",
        "Nombre,Primer apellido,Segundo apellido\nAna,Gil,Paz",
        "Student,ID,SIS Login ID\nAna Li,31,ana@example.org",
    ],
)
def test_confirming_the_columns_changes_nothing(text):
    roster = from_text(text)
    assert from_text(text, fields=[column.field for column in roster.columns]) == roster


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (["", "", "class", "", ""], "given name"),
        (["whole", "", "whole", "", ""], "Only one column"),
        (["whole", "id", "", "", ""], "Passwords"),
        (["whole", "", "", "", "id"], "UPN"),
        (["whole"], "does not fit"),
        (["whole", "", "role", "", ""], "does not fit"),
    ],
)
def test_a_bad_choice_is_asked_again(fields, cause):
    with pytest.raises(Unclear, match=cause) as asked:
        from_text(ACCOUNTS, fields=fields)
    assert len(asked.value.columns) == 5


@pytest.mark.parametrize(
    ("text", "cause", "fields"),
    [
        ("Oak,Li,Ana\nOak,Ng,Bo", "which columns", ["class", "family", "given"]),
        ("Ana Li\tOak\nBo Ng\tOak", "which columns", ["whole", "class"]),
        (
            "Nimi;Luokka;Ikä\nAna Li;Oak;7\nBo Ng;Oak;8",
            "row 1 are not known",
            ["whole", "class", ""],
        ),
        ("Surname,Known,Class\nLi,Ana,Oak\nNg,Bo,Oak", "given names", ["family", "given", "class"]),
        ("Name,Name,Class\nMay,Ana Li,Oak\nJon,Bo Ng,Oak", "Several", ["", "whole", "class"]),
        ("ID,Name,Class\n7,Ana Li,Oak\n7,Bo Ng,Oak", "Rows 2 and 3", ["", "whole", "class"]),
    ],
)
def test_a_question_names_its_cause_and_a_choice_answers_it(text, cause, fields):
    with pytest.raises(Unclear, match=cause) as asked:
        from_text(text)
    assert len(asked.value.columns) == len(fields)
    roster = from_text(text, fields=fields)
    assert placed(roster) == [("Ana", "Li", ("Oak",)), ("Bo", "Ng", ("Oak",))]


def test_a_table_changed_on_its_way_back_brings_in_no_control_characters():
    roster = read([Grid("", [(1, []), (2, ["Pupil"]), (3, ["Ana\0"]), (4, ["Bo"])])])
    assert placed(roster) == [("Bo", "", ())]
