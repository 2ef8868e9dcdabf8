"""The whole school's roster: matching, the preview, all or nothing, and undo."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from competitions.enrolling import enrol
from competitions.jobs.models import Job
from competitions.office import importing
from competitions.office.next_year import usual_move
from competitions.roster.grouping import todays_pairs
from competitions.roster.models import Enrolment, Import, Pupil, School, SchoolClass, Teaching
from tests.support.office import client_for, do_jobs, pupils_of
from tests.support.record import attempt, record
from tests.support.school import make_school, make_staff

URL = "/school/import/"
HEADER = "Student ID,First name,Last name,Class\n"
ROSTER = HEADER + "S1001,Ana,Li,3A\nS1002,Bo,Ng,3A\nS1003,Cy,Oz,3B\nS1004,Di,Po,3B\n"


def bring_in(client, text, **options):
    return client.post(URL, {"names": text, "confirm": ""} | options, follow=True)


def classes():
    return {
        each.name: sorted(p.name for p in pupils_of(each)) for each in SchoolClass.objects.all()
    }


def undo(client):
    return client.post(f"{URL}{Import.objects.latest('pk').pk}/undo/", follow=True).text


def test_it_makes_the_classes_ready_to_play_and_twice_doubles_nobody(office):
    many = HEADER + "".join(f"S{1000 + n},Sam,B,4C\n" for n in range(27))
    assert "Added 27 pupils" in bring_in(office, many).text
    assert "Added 0 pupils" in bring_in(office, many).text
    pairs = todays_pairs(SchoolClass.objects.get())
    assert sorted(len(each.pupils) for each in pairs) == [2] * 12 + [3]
    assert len({each.team for each in pairs} - {None}) == 7  # six teams of four, and one of three
    assert len({each.picture for each in Pupil.objects.all()}) == 27


def test_a_set_of_files_brings_the_ids_that_a_gradebook_needs_and_stores_no_more(office):
    files = {
        "a.csv": "sourcedId,role,givenName,familyName,password\nu1,student,Ana,Li,hunter2\n",
        "b.csv": "sourcedId,title,grades,schoolSourcedId,termSourcedIds\nc1,Oak,03,s1,t1\n",
        "c.csv": "sourcedId,classSourcedId,userSourcedId,role\ne1,c1,u1,student\n",
    }
    uploads = [SimpleUploadedFile(name, text.encode()) for name, text in files.items()]
    preview = office.post(URL, {"file": uploads})
    assert not Pupil.objects.exists()
    office.post(URL, {"carried": preview.context["form"].to_carry, "confirm": ""})
    ids = ("name", "grade", "source_id", "school_source_id", "term_source_id")
    assert SchoolClass.objects.values_list(*ids).get() == ("Oak", "3", "c1", "s1", "t1")
    assert Pupil.objects.get().source_id == "u1"
    assert Job.objects.get().asked == {}


def test_what_the_page_carries_cannot_be_forged(office):
    assert "Choose it again" in office.post(URL, {"carried": "eJwDAAAAAAE:x", "confirm": ""}).text


def test_columns_that_are_unclear_or_misread_can_be_chosen(office):
    text = "Li,Oak,Ana\nNg,Oak,Bo\n"
    asked = office.post(URL, {"names": text})
    assert len(asked.context["form"].columns) == 3
    guessed = asked.context["form"].first_guess
    bring_in(office, text, guessed=guessed, column=["family", "class", "given"])
    assert classes() == {"Oak": ["Ana Li", "Bo Ng"]}


def test_a_child_who_has_moved_or_been_renamed_is_the_same_child(office):
    bring_in(office, ROSTER)
    later = HEADER + "S1001,Ana,Li-Wu,3A\nS1003,Cy,Oz,3B\nS1002,Bo,Ng,3B\n"
    preview = office.post(URL, {"names": later})
    missing = [(ours.name, pupil.name) for ours, pupil in preview.context["plan"].missing]
    assert missing == [("3B", "Di Po")]
    bring_in(office, later)
    assert classes() == {"3A": ["Ana Li", "Bo Ng"], "3B": ["Bo Ng", "Cy Oz", "Di Po"]}
    undo(office)
    bring_in(office, later, rename="on", remove_missing="on")
    assert classes() == {"3A": ["Ana Li-Wu"], "3B": ["Bo Ng", "Cy Oz"]}
    assert Pupil.objects.count() == 4
    undo(office)
    assert classes() == {"3A": ["Ana Li", "Bo Ng"], "3B": ["Cy Oz", "Di Po"]}
    assert Enrolment.objects.count() == 4


def test_with_no_ids_a_namesake_in_another_class_is_another_child_unless_they_have_moved(office):
    bring_in(office, "Name,Class\nSam B,3A\nAl C,3A\nJo D,3B\n")
    bring_in(office, "Name,Class\nSam B,5C\n")
    assert Pupil.objects.filter(given="Sam").count() == 2
    bring_in(office, "Name,Class\nSam B,3A\nJo D,3B\nAl C,3B\n")
    bring_in(office, "Name\nJo D\n")
    assert Pupil.objects.count() == 4


def test_an_english_school_counts_in_years_and_its_year_6_leaves(office):
    School.objects.update(language="en-gb")
    bring_in(office, HEADER + "S1,Ana,Li,3B\nS2,Bo,Ng,6A\n")
    classes = SchoolClass.objects.all()
    assert [(c.grade, usual_move(c)["name"]) for c in classes] == [("2", "4B"), ("5", "")]


def test_the_preview_names_a_child_who_would_be_in_two_classes(office):
    bring_in(office, ROSTER)
    later = HEADER + "S1001,Ana,Li,Reception\n"
    plan = office.post(URL, {"names": later}).context["plan"]
    assert [(pupil.name, names) for pupil, names in plan.doubled_up] == [("Ana Li", ["3A"])]
    assert "Added 1 pupil" in bring_in(office, later).text
    grades = dict(SchoolClass.objects.values_list("name", "grade"))
    assert grades == {"3A": "3", "3B": "3", "Reception": "K"}


def test_lists_that_both_number_their_rows_from_one_do_not_share_children(office):
    for _ in range(2):
        bring_in(office, HEADER + "1,Ana,Li,3A\n")
        bring_in(office, HEADER + "1,Bo,Ng,3B\n")
    assert classes() == {"3A": ["Ana Li"], "3B": ["Bo Ng"]}


def test_a_teacher_cannot_reach_a_child_by_typing_their_id(office, signed_in):
    bring_in(office, ROSTER)
    names = HEADER + "S1001,Any,Body,X\nS1002,Bo,Ng,X\n"
    signed_in.post("/classes/new/", {"name": "Chess", "grade": "3", "names": names, "confirm": ""})
    assert classes()["Chess"] == ["Any Body", "Bo Ng"]
    assert Pupil.objects.count() == 6


def test_a_national_number_is_kept_only_while_the_school_has_opted_in(office, school):
    text = "Forename,Surname,UPN\nAna,Li,A123456789012\n"
    bring_in(office, text)
    assert Pupil.objects.get().national_id == ""
    school.keeps_national_ids = True
    school.save()
    bring_in(office, text)
    assert Pupil.objects.get().national_id == "A123456789012"
    form = {"name": "Hill", "time_zone": "UTC", "spelling": "uk", "curriculum": "england"}
    form |= {"language": "en-gb", "paper": "a4"}
    office.post("/school/", form | {"terms-TOTAL_FORMS": 0, "terms-INITIAL_FORMS": 0})
    assert Pupil.objects.get().national_id == ""


@pytest.mark.parametrize("fault", ["a full class", "a crash at the end"])
def test_it_is_all_or_nothing(office, monkeypatch, fault):
    text = ROSTER
    if fault == "a full class":
        text += "".join(f"T{1000 + n},Sam,B,3B\n" for n in range(299))
    else:
        monkeypatch.setattr(enrol, "audit", None)
    assert "notice problem" in bring_in(office, text).text
    assert (Pupil.objects.count(), SchoolClass.objects.count(), Job.objects.get().asked) == (
        0,
        0,
        {},
    )


def test_a_large_one_is_a_job_and_only_one_runs_at_a_time(office, monkeypatch):
    monkeypatch.setattr(importing, "SMALL", 3)
    assert "Waiting its turn" in bring_in(office, ROSTER).text
    assert "already under way" in bring_in(office, ROSTER).text
    do_jobs()
    assert (Job.objects.get().outcome["created"], Pupil.objects.count()) == (4, 4)


def test_undo_keeps_whoever_has_played_and_belongs_to_one_school(office, teacher):
    roster = ROSTER + "S1005,Ed,Qu,3A\nS1006,Flo,Ry,3A\n"
    bring_in(office, roster)
    played = SchoolClass.objects.get(name="3A")
    Teaching.objects.create(staff=teacher, school_class=played)
    record(played, [[each.pk] for each in pupils_of(played)[::2]], (1, 2), [attempt(0)])
    assert "nothing to undo" in undo(client_for(make_staff(make_school("Other"), "administrator")))
    assert "2 of its pupils have a record" in undo(office)
    assert classes() == {"3A": []}
    assert Pupil.objects.get(given="Ana").attempts.count() == 1
    bring_in(office, roster)
    assert Pupil.objects.count() == 6


@pytest.mark.parametrize("url", [URL, "/classes/new/"])
@pytest.mark.parametrize("name", ["Łucja Wąs", "Źdźisław Kot"])
def test_the_preview_offers_another_encoding_without_a_second_upload(office, url, name):
    new = {"name": "Elm", "grade": "3"}
    upload = SimpleUploadedFile("a.csv", f"Name,Password\n{name},hunter2\n".encode("cp1250"))
    page = office.post(url, new | {"file": upload})
    assert "Central European (Windows-1250)" in page.text
    assert "hunter2" not in page.text
    carried = page.context["form"].to_carry
    office.post(url, new | {"carried": carried, "encoding": "cp1250", "confirm": ""})
    assert Pupil.objects.get().name == name


def test_only_a_file_that_is_not_unicode_gets_a_note_on_its_encoding(office):
    for encoding, noted in (("cp1252", True), ("utf-8", False), ("utf-16", False)):
        upload = SimpleUploadedFile("a.csv", "Name\nSiân Peña\n".encode(encoding))
        page = office.post(URL, {"file": upload}).text
        assert "Siân" in page
        assert ("read as Western European (Windows-1252)" in page) == noted
        assert ('name="encoding"' in page) == noted
