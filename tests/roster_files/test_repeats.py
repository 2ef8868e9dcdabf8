"""A list of everybody, beside the lists of the classes."""

import pytest

from tests.roster_files.rosters import from_file, from_files, placed, xlsx

CLASSES = {"Oak.csv": "Name\nAna Li\nSam Lee", "Ash.csv": "Name\nBo Ng\nSam Lee"}
PLACED = [
    ("Ana", "Li", ("Oak",)),
    ("Bo", "Ng", ("Ash",)),
    ("Sam", "Lee", ("Ash",)),
    ("Sam", "Lee", ("Oak",)),
]


@pytest.mark.parametrize(
    "everybody",
    [
        {"All pupils.csv": "Name\nAna Li\nBo Ng\nSam Lee\nSam Lee"},
        {"Whole school.csv": "Surname,Forename\nLi,Ana\nNg,Bo\nLee,Sam\nLee,Sam"},
        {"2027.csv": "Name,Class\nAna Li,Oak\nBo Ng,Ash\nSam Lee,Ash\nSam Lee,Oak"},
    ],
)
def test_nobody_is_doubled_and_namesakes_stay_two(everybody):
    for files in (everybody | CLASSES, CLASSES | everybody):
        roster = from_files(files)
        assert sorted(placed(roster)) == PLACED
        assert "counted once" in roster.notes[0]


def test_a_pupil_who_is_on_only_one_sheet_is_kept():
    sheets = {
        "All": [["Name"], ["Ana Li"], ["Bo Ng"], ["Cy Oz"], ["Di Wu"], ["Ed Fox"]],
        "Oak": [["Name"], ["Ana Li"], ["Bo Ng"], ["Cy Oz"], ["Flo Day"]],
    }
    assert {p.given: p.classes for p in from_file(xlsx(sheets)).pupils} == {
        **dict.fromkeys(("Ana", "Bo", "Cy", "Flo"), ("Oak",)),
        **dict.fromkeys(("Di", "Ed"), ()),
    }


def test_ids_come_from_either_list_and_different_ones_are_different_children():
    everybody = "ID,Name\nS1,Ana Li\n,Bo Ng\nS3,Cy Oz\nS4,Di Wu\nS5,Ed Fox"
    oak = "ID,Name\n,Ana Li\nS2,Bo Ng\nS3,Cy Oz\nS9,Di Wu"
    pupils = from_files({"all.csv": everybody, "Oak.csv": oak}).pupils
    assert {p.source_id: p.classes for p in pupils} == {
        **dict.fromkeys(("S1", "S2", "S3", "S9"), ("Oak",)),
        **dict.fromkeys(("S4", "S5"), ()),
    }


def test_a_group_within_a_class_is_a_second_class_of_the_same_children():
    roster = from_files({"3B.txt": "Ana\nBo\nCy\nDi", "Choir.txt": "Ana\nBo\nDi"})
    assert [len(each.classes) for each in roster.pupils] == [2, 2, 1, 2]


def test_classes_that_share_a_few_names_keep_all_their_children():
    oak, ash = "Ana\nBo\nCy\nDi\nEd\nFlo\nGus", "Ana\nBo\nCy\nHal\nIda\nJo"
    roster = from_files({"Oak.txt": oak, "Ash.txt": ash})
    assert (len(roster.pupils), roster.notes) == (13, [])
