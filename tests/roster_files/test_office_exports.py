"""What office systems write: shortened headers, row numbers, class letters and England's CTF."""

import pytest

from competitions.roster_files.text import Unreadable
from tests.roster_files.rosters import from_file, from_text, placed


@pytest.mark.parametrize(
    "header",
    [
        "Stu Legal Last,Stu Legal First,Homeroom",
        "STU_LAST_NM,STU_FIRST_NM,HMRM",
        "StuLastName,StuFirstName,Cls",
        "Lst Nm,Frst Nm,Reg Grp",
    ],
)
def test_shortened_headers_are_understood(header):
    assert placed(from_text(f"{header}\nAsh,Ida,12\n")) == [("Ida", "Ash", ("12",))]


def test_a_parents_or_a_preferred_name_is_not_taken_for_the_legal_one():
    text = "Par First,Stu Pref First,Stu Legal First,Stu Legal Last\nMay,Iddy,Ida,Ash\n"
    assert placed(from_text(text)) == [("Ida", "Ash", ())]


@pytest.mark.parametrize(
    ("title", "numbers", "kept"),
    [
        ("ID", "1 2 3 4", False),
        ("Student ID", "1 2 1 2", False),
        ("ID", "01 02 03 04", False),
        ("ID", "1 2 4 7", True),
        ("ID", "101 102 103 104", True),
        ("SIS ID", "1 2 3 4", True),
    ],
)
def test_ids_that_count_up_from_one_only_number_the_rows(title, numbers, kept):
    rows = zip(numbers.split(), ["Ida Ash", "Jon Birch", "Kit Cedar", "Lu Dale"], strict=True)
    roster = from_text(f"{title},Name\n" + "\n".join(map(",".join, rows)))
    assert [each.source_id for each in roster.pupils] == (numbers.split() if kept else [""] * 4)
    assert bool(roster.notes) != kept


@pytest.mark.parametrize(
    ("rows", "classes", "asked"),
    [
        ("2,A 2,B 5,A 5,B", "2A 2B 5A 5B", "A B"),
        ("2,A 2,C 5,A", "2A 2C 5A", "A"),
        ("1,A 2,A 3,B 4,B", "A A B B", "A B"),
        ("1,Oak 2,Oak 3,Elm", "Oak Oak Elm", ""),
        ("1,Oak 5,Oak", "Oak Oak", "Oak"),
        ("2,A 2,B", "A B", ""),
    ],
)
def test_one_class_name_in_several_years(rows, classes, asked):
    names = ["Ida Ash", "Jon Birch", "Kit Cedar", "Lu Dale"]
    lines = map(",".join, zip(names, rows.split(), strict=False))
    roster = from_text("Name,Grade,Class\n" + "\n".join(lines))
    assert [each.classes[0] for each in roster.pupils] == classes.split()
    assert [each.name for each in roster.mixed] == asked.split()


CTF = """<?xml version="1.0"?>
<CTfile><Header><SourceSchool><SchoolName>Hill</SchoolName></SourceSchool></Header>
<CTFpupilData><Pupil><UPN>A123456789012</UPN><Surname>O&apos;Hara</Surname><Forename>Siân</Forename>
<BasicDetails><NCyearActual>4</NCyearActual></BasicDetails>
<Contacts><Contact><Surname>Yew</Surname><Forename>May</Forename></Contact></Contacts>
</Pupil></CTFpupilData></CTfile>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_ctf_gives_its_pupils_and_not_their_contacts(encoding):
    (pupil,) = from_file(CTF.encode(encoding)).pupils
    assert (pupil.given, pupil.family, pupil.grade, pupil.classes) == ("Siân", "O'Hara", "3", ())


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CTF[:-20], "cut short, at line 6"),
        ("<CTfile></CTfile>", "lists no pupils"),
        ('<!DOCTYPE CTfile [<!ENTITY a "b">]><CTfile>&a;</CTfile>', "DOCTYPE"),
        ("<CTfile>" + "<a>" * 31, "more than 30 deep"),
    ],
)
def test_a_broken_ctf_is_refused_with_its_cause(text, says):
    with pytest.raises(Unreadable, match=says):
        from_file(text)


def test_full_width_digits_name_the_same_class_and_the_same_id():
    (pupil,) = from_text("Student ID,Name,Class\n５００１,Ida Ash,３A\n").pupils
    assert (pupil.source_id, pupil.classes) == ("5001", ("3A",))


def test_a_class_that_a_spreadsheet_has_made_a_number_is_pointed_out():
    assert "looks like a number" in from_text("Name,Class\nIda Ash,3.00E+01\n").notes[0]
