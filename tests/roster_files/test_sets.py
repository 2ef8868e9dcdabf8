"""Rosters that come as a set of files, such as OneRoster's."""

import csv

import pytest

from competitions.roster_files.files import from_path
from competitions.roster_files.reader import ListedClass, read
from competitions.roster_files.text import Unreadable
from tests.roster_files.rosters import (
    APPLE,
    CLEVER,
    ONEROSTER,
    SDS_1,
    SDS_2,
    SETS,
    from_file,
    from_files,
    placed,
    xlsx,
    zipped,
)

PLACED = [("Ana", "Li", ("Oak", "Ash")), ("Bo", "Ng", ("Ash",))]
ENROLMENTS = "classSourcedId,userSourcedId,role,endDate\n"
every_set = pytest.mark.parametrize("files", SETS.values(), ids=SETS)


@every_set
def test_a_set_gives_its_pupils_in_their_classes(files):
    roster = from_files(files)
    assert placed(roster) == PLACED
    assert [(pupil.grade, pupil.login) for pupil in roster.pupils] == [("3", ""), ("K", "")]
    assert (roster.notes, roster.columns, roster.schools) == ([], [], {})


@every_set
def test_its_files_are_known_by_their_headers(files):
    renamed = {f"{n}.txt": text for n, text in enumerate(reversed(files.values()))}
    assert placed(from_files(renamed)) == PLACED


@every_set
def test_its_files_may_have_titles_and_semicolons(files):
    resaved = {
        name: "Export\n\n" + "\r\n".join(map(";".join, csv.reader(text.splitlines())))
        for name, text in files.items()
    }
    assert placed(from_files(resaved)) == PLACED


@every_set
def test_it_may_be_zipped_in_a_folder_among_litter(files):
    litter = {"__MACOSX/set/._users.csv": b"\0\5", "set/README.txt": "Hello", "set/a.pdf": "%PDF"}
    inside = {f"set/{name}": text for name, text in files.items()}
    assert placed(from_file(zipped(inside | litter))) == PLACED


@every_set
def test_it_may_be_the_sheets_of_a_workbook(files):
    sheets = {
        name: [[int(c) if c.isdigit() else c for c in row] for row in csv.reader(text.splitlines())]
        for name, text in files.items()
    }
    assert placed(from_file(xlsx(sheets))) == PLACED


def test_it_may_be_a_folder(tmp_path):
    (tmp_path / "set").mkdir()
    for name, text in (CLEVER | {".DS_Store": "\0"}).items():
        (tmp_path / "set" / name).write_text(text)
    assert placed(read(from_path(tmp_path))) == PLACED


@pytest.mark.parametrize(
    "text",
    [ONEROSTER["users.csv"], SDS_1["Student.csv"], CLEVER["students.csv"], APPLE["students.csv"]],
)
def test_the_file_of_pupils_works_alone(text):
    assert placed(from_file(text)) == [("Ana", "Li", ()), ("Bo", "Ng", ())]


def test_users_without_their_roles_come_with_a_warning():
    roster = from_file(SDS_2["users.csv"])
    assert len(roster.pupils) == 4
    assert "roles.csv" in roster.notes[0]


def test_enrolments_stand_in_for_missing_roles():
    assert placed(from_files({n: t for n, t in SDS_2.items() if n != "roles.csv"})) == PLACED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (name, text)
        for files in SETS.values()
        for name, text in files.items()
        if name not in ("users.csv", "students.csv", "Student.csv", "School.csv")
    ],
    ids=lambda value: value[:12],
)
def test_any_other_file_of_a_set_is_refused_alone(name, text):
    with pytest.raises(Unreadable, match=r"part of a set|lists staff"):
        from_files({name: text})


def test_those_left_out_have_reasons():
    assert [each.reason for each in from_files(ONEROSTER).skipped] == [
        "a teacher",
        "marked as deleted",
    ]
    assert from_files(SDS_2).skipped[-1].reason == "no role, so not a pupil"


def test_classes_keep_the_ids_that_exports_need():
    assert from_files(ONEROSTER).classes == {
        "Oak": ListedClass("c1", "s1", "t1", "3"),
        "Ash": ListedClass("c2", "s1", "t1", "K"),
    }


def test_ids_outweigh_the_names_of_files_with_one_header():
    swapped = {
        "TeacherRoster.csv": SDS_1["StudentEnrollment.csv"],
        "StudentEnrollment.csv": SDS_1["TeacherRoster.csv"],
    }
    assert placed(from_files(SDS_1 | swapped)) == PLACED


def test_a_teacher_with_a_pupils_id_puts_nobody_in_a_class():
    assert placed(from_files({n: t.replace("21", "12") for n, t in SDS_1.items()})) == PLACED


def test_ids_match_where_one_file_has_lost_its_leading_zeros():
    students = SDS_1["Student.csv"].replace("\n1", "\n001")
    roster = from_files(SDS_1 | {"Student.csv": students})
    assert (placed(roster), roster.pupils[0].source_id) == (PLACED, "0011")


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        (["c1,Maths,M1,1", "c2,maths,M2,1"], ("Maths (M1)", "maths (M2)")),
        (["c1,Maths,M,1", "c2,Maths,M,2"], ("Maths (1)", "Maths (2)")),
        (["c1,Maths,,", "c2,Maths,,"], ("Maths (c1)", "Maths (c2)")),
        ([f"c1,{'M' * 90},,", f"c2,{'M' * 91},,"], (f"{'M' * 75} (c1)", f"{'M' * 75} (c2)")),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_classes_with_one_title_get_names_of_their_own(rows, names, order):
    classes = "\n".join(["sourcedId,title,classCode,periods", *rows[::order]])
    assert from_files(ONEROSTER | {"classes.csv": classes}).pupils[0].classes == names


def test_enrolments_that_have_all_ended_are_imported_with_a_note():
    ended = ENROLMENTS + "c1,u1,student,2001-07-01\nc2,u1,student,1/7/2001\nc2,u2,student,1.7.2001"
    roster = from_files(ONEROSTER | {"enrollments.csv": ended})
    assert placed(roster) == PLACED
    assert "have ended" in roster.notes[0]


def test_a_pupil_who_has_moved_class_is_only_in_the_new_one():
    moved = ENROLMENTS + "c1,u1,student,2999-01-01\nc1,u2,student,2001-07-01\nc2,u2,student,\n"
    roster = from_files(ONEROSTER | {"enrollments.csv": moved})
    assert [pupil.classes for pupil in roster.pupils] == [("Oak",), ("Ash",)]
    assert "has left the class: 1" in roster.notes[0]


def test_enrolments_that_point_nowhere_are_counted():
    loose = ONEROSTER["enrollments.csv"] + "e7,,c9,u1,student,\ne8,,c1,u9,student,\n"
    roster = from_files(ONEROSTER | {"enrollments.csv": loose})
    assert placed(roster) == PLACED
    assert "in no file: 2" in roster.notes[0]


@pytest.mark.parametrize(
    ("missing", "classes", "note"),
    [("classes.csv", ("c1", "c2"), "called by its id"), ("enrollments.csv", (), "enrolments")],
)
def test_a_missing_file_is_mentioned(missing, classes, note):
    roster = from_files({name: text for name, text in ONEROSTER.items() if name != missing})
    assert roster.pupils[0].classes == classes
    assert note in roster.notes[0]


def test_one_school_of_several_can_be_chosen():
    files = ONEROSTER | {"users.csv": ONEROSTER["users.csv"].replace("u2,,s1", "u2,,s2")}
    both, vale = from_files(files), from_files(files, school="s2")
    assert (placed(both), both.notes) == (PLACED, ["These are pupils of 2 schools."])
    assert (placed(vale), list(vale.classes)) == (PLACED[1:], ["Ash"])
    assert both.schools == vale.schools == {"s1": "Hill", "s2": "Vale"}
    with pytest.raises(Unreadable, match="that school"):
        from_files(files, school="s9")


def test_a_broken_file_in_a_set_is_named():
    with pytest.raises(Unreadable, match=r"enrollments\.csv: Line 2 opens a quotation"):
        from_files(CLEVER | {"enrollments.csv": 'Section_id,Student_id\n"1,11\n2,12\n'})


def test_two_sets_are_not_mixed():
    both = {f"{folder}/{name}": text for folder in "ab" for name, text in CLEVER.items()}
    with pytest.raises(Unreadable, match="several sets"):
        from_file(zipped(both))
