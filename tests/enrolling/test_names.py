"""Making a class from names: the preview, confirming, and undo."""

from django.core.files.uploadedfile import SimpleUploadedFile

from competitions.lessons.joining import open_lesson
from competitions.matches.starting import end_lesson
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.names import classroom_names
from tests.support.record import record
from tests.support.school import add_pupils, make_class, pair_ids, put_on_tablets, start

NEW = {"name": "Elm", "grade": "3"}


def enrolled(school_class=None):
    return sorted(
        each.pupil.name for each in (school_class or SchoolClass.objects.get()).enrolled()
    )


def test_the_preview_stores_nothing(signed_in):
    page = signed_in.post("/classes/new/", NEW | {"names": "Ana Li\nBo Ng"})
    assert "Add 2 pupils" in page.text
    assert (Pupil.objects.count(), SchoolClass.objects.count()) == (0, 0)


def test_case_13_a_semicolon_file_twice_makes_no_pupil_of_the_header_and_doubles_nobody(signed_in):
    for _ in range(2):
        upload = SimpleUploadedFile(
            "c.csv", "Vorname;Nachname\nZoë;B\nSam;B\nSam;B\n".encode("cp1252")
        )
        carried = signed_in.post("/classes/new/", NEW | {"file": upload}).context["form"].to_carry
        signed_in.post("/classes/new/", NEW | {"carried": carried, "confirm": ""})
    assert enrolled() == ["Sam B", "Sam B", "Zoë B"]
    assert len({pupil.picture for pupil in Pupil.objects.all()}) == 3


def test_an_id_that_is_trusted_matches_before_a_name(signed_in):
    for rows in ("1,Sam B\n2,Sam B", "2,Samuel B\n3,Sam B"):
        form = {"names": f"Student ID,Name\n{rows}", "trust": "ids", "confirm": ""}
        signed_in.post("/classes/new/", NEW | form)
    assert sorted(Pupil.objects.values_list("source_id", flat=True)) == ["1", "2", "3"]


def test_from_a_file_of_several_classes_the_teacher_picks_one(signed_in):
    form = NEW | {"names": "Name,Class\nAna,3A\nBo,3B", "confirm": ""}
    assert "Which is yours?" in signed_in.post("/classes/new/", form).text
    signed_in.post("/classes/new/", form | {"only": "3B"})
    assert enrolled() == ["Bo"]


def test_given_and_family_names_can_be_swapped(signed_in):
    signed_in.post("/classes/new/", NEW | {"names": "Li Ana\nBo", "swap": "on", "confirm": ""})
    assert enrolled() == ["Ana Li", "Bo"]


def test_a_refusal_keeps_what_was_typed_and_stores_nothing(signed_in):
    names = "\n".join(f"Child{n}" for n in range(301))
    page = signed_in.post("/classes/new/", NEW | {"names": names, "confirm": ""})
    assert "at most 300" in page.text
    assert "Child300" in page.text
    assert not SchoolClass.objects.exists()


def test_undo_takes_out_only_those_just_added_and_keeps_any_who_have_played(
    signed_in, school_class, teacher
):
    before = enrolled(school_class)
    url = f"/classes/{school_class.pk}/names/"
    assert "Undo" in signed_in.post(url, {"names": "Ana\nBo", "confirm": ""}, follow=True).text
    lesson = open_lesson(school_class, teacher)
    put_on_tablets(lesson, [pair_ids(school_class)[0], [Pupil.objects.get(given="Ana").pk]])
    start(lesson, "slap-match")
    signed_in.post(f"{url}undo/")
    assert enrolled(school_class) == before
    assert list(Pupil.objects.filter(given__in=["Ana", "Bo"]).values_list("given")) == [("Ana",)]


def test_a_pupil_who_left_comes_back_as_the_same_child_with_a_new_enrolment(
    signed_in, school_class
):
    pupil = school_class.enrolled().first().pupil
    signed_in.post(f"/classes/{school_class.pk}/pupils/{pupil.pk}/", {"leave": ""})
    assert pupil.name not in enrolled(school_class)
    signed_in.post(f"/classes/{school_class.pk}/names/", {"names": pupil.name, "confirm": ""})
    dates = pupil.enrolments.order_by("pk").values_list("left_on", flat=True)
    assert list(dates) == [school_class.school.today(), None]


def test_children_see_only_as_much_of_a_family_name_as_tells_namesakes_apart(school_class):
    pupils = add_pupils(school_class, ["Sam Bell", "Sam Best", "Sam Cole", "Sam", "Ana Li"])
    assert list(classroom_names(pupils).values()) == ["Sam Bel", "Sam Bes", "Sam C", "Sam", "Ana"]


def test_the_preview_points_out_a_name_that_is_listed_twice(signed_in):
    page = signed_in.post("/classes/new/", NEW | {"names": "Ana Li\nBo Ng\nana li"})
    assert page.text.count("Same name twice") == 2


def test_only_a_class_that_has_never_played_can_be_deleted(signed_in, school_class, teacher):
    played = make_class(teacher, name="Ash")
    record(played, pair_ids(played)[:2], (1, 2))
    end_lesson(open_lesson(school_class, teacher))
    for each in (played, school_class):
        signed_in.post(f"/classes/{each.pk}/pupils/", {"delete": ""})
    assert SchoolClass.objects.get() == played
    assert Pupil.objects.count() == len(enrolled(played)) == 8
