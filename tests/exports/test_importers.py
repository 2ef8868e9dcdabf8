"""Each child's marks reach that child in the other system, and in oyclass's own import."""

import json
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from competitions.jobs.models import Job
from competitions.office.merging import merge
from competitions.roster.grouping import leave_class, place_newcomers
from competitions.roster.models import Enrolment, Pupil, SchoolClass
from tests.exports.importers import Refused, User, into_canvas, into_moodle, into_oneroster
from tests.office.test_importing import URL
from tests.support.office import export, pupils_of, rows
from tests.support.record import attempt, record
from tests.support.school import add_pupils, make_class

ADA, BEN, CY, DI = COURSE = [
    User(f"{family}, {given}", f"id-{given}", given.lower())
    for given, family in (("Ada", "Ash"), ("Ben", "Bell"), ("Cy", "Cole"), ("Di", "Dunn"))
]
WHOLE = ("-Kx9a", "-Nq_3-b7Z", "+ab/Cd9x==", "@ada", "-12345", "+447700900123")
RUNNING = ("=1+1", "=ada", "-2+3", "-2-3", "-A1", "-TRUE", "@SUM(A1)", "+cmd|' /C calc'!A0", "＝1")


def change(pupil, **fields):
    Pupil.objects.filter(pk=pupil.pk).update(**fields)
    pupil.refresh_from_db()


def play(ours, day, answers):
    """Two pupils' answers, as right or wrong."""
    # A game needs two pairs, so each has a partner for the day.
    add_pupils(ours, ["One Partner", "Other Partner"])
    partners = pupils_of(ours)[-2:]
    for number, pair in enumerate(zip(answers, partners, strict=True), 100):
        ours.enrolled().filter(pupil__in=pair).update(pair=number)
    given = [attempt(n, right) for n, theirs in enumerate(answers.values()) for right in theirs]
    at = datetime.fromisoformat(f"{day}T10:00").replace(tzinfo=UTC)
    record(ours, [[each.pk] for each in answers], (1, 2), given, at=at)
    Pupil.objects.filter(family="Partner").delete()


def join(ours, pupil):
    joined = Enrolment.objects.create(pupil=pupil, school_class=ours, joined_on="2026-09-01")
    place_newcomers(ours, [joined])


def warnings():
    return " ".join(Job.objects.latest("pk").outcome["warnings"])


@pytest.fixture
def two(teacher):
    """Oak, with Ada and Ben, plays on 2 November. Elm, with Cy and Di, plays on the 3rd."""
    oak, elm = (make_class(teacher, 2, name=name) for name in ("Oak", "Elm"))
    ada, ben, cy, di = pupils = [*pupils_of(oak), *pupils_of(elm)]
    for pupil, user in zip(pupils, COURSE, strict=True):
        family, given = user.name.split(", ")
        change(pupil, given=given, family=family, source_id=user.sis, login=user.login)
    play(oak, "2026-11-02", {ada: [True], ben: [True, False]})
    play(elm, "2026-11-03", {cy: [False], di: [True, False, False, False]})
    return oak, elm, *pupils


def test_a_pupil_in_two_classes_has_one_row_with_the_marks_of_both(two, signed_in):
    oak, _elm, ada, _ben, cy, di = two
    join(oak, cy)
    join(oak, di)
    play(oak, "2026-11-03", {ada: [True], di: [True]})
    # On the 3rd Di had 1 of 4 in Elm and 1 of 1 in Oak.
    assert into_canvas(data := export(signed_in, "canvas"), COURSE) == {
        ADA: ["100", "100"],
        BEN: ["50", "EX"],
        CY: ["EX", "0"],
        DI: ["EX", "40"],
    }
    assert len(rows(data)) == 5
    assert into_moodle(data := export(signed_in, "moodle"), COURSE)[DI] == ["", "40"]
    assert len(rows(data)) == 4


def test_a_pupil_who_moved_keeps_the_marks_from_their_old_class(two, signed_in):
    oak, elm, _ada, ben, _cy, _di = two
    leave_class(oak.enrolled().get(pupil=ben))
    join(elm, ben)
    assert into_canvas(export(signed_in, "canvas"), COURSE)[BEN] == ["50", "EX"]
    assert into_moodle(export(signed_in, "moodle"), COURSE)[BEN] == ["50", ""]


@pytest.mark.parametrize("merged", [False, True])
def test_two_records_of_one_child_make_one_row(two, signed_in, teacher, merged):
    oak, _elm, _ada, ben, _cy, di = two
    change(di, given="Ben", family="Bell", source_id=BEN.sis, login="")
    join(oak, di)
    if merged:
        merge(ben, di, teacher)
    assert into_canvas(export(signed_in, "canvas"), COURSE)[BEN] == ["50", "25"]
    assert not warnings()
    assert into_moodle(export(signed_in, "moodle"), COURSE)[BEN] == ["50", "25"]
    results = into_oneroster(export(signed_in, "oneroster"))["results"]
    assert sorted(r["score"] for r in results if r["studentSourcedId"] == BEN.sis) == ["25", "50"]


def test_an_id_that_two_children_share_gives_neither_the_others_marks(two, signed_in):
    _oak, _elm, _ada, ben, _cy, _di = two
    change(ben, source_id=ADA.sis)
    book = into_canvas(export(signed_in, "canvas"), COURSE)
    assert (book[ADA], book[BEN]) == (["100", ""], ["50", ""])
    assert "share an id" in warnings()
    assert "Ada Ash, Ben Bell" in warnings()
    assert into_moodle(export(signed_in, "moodle"), COURSE, "Username")[BEN] == ["50", ""]
    assert "by “Username”" in warnings()
    results = into_oneroster(export(signed_in, "oneroster"))["results"]
    assert ADA.sis not in {each["studentSourcedId"] for each in results}
    assert "share an id" in warnings()


@pytest.mark.parametrize("column", ["ID number", "Username"])
def test_moodle_never_gives_a_row_with_no_id_to_the_child_above(two, signed_in, column):
    change(two[3], source_id="", login="")
    with pytest.raises(Refused):
        into_moodle(export(signed_in, "moodle"), COURSE, column)
    assert "Moodle will refuse the whole file" in warnings()


def test_namesakes_are_named_on_the_page_and_by_the_command(two, signed_in, tmp_path, capsys):
    change(two[5], given="Ada", family="Ash")
    page = signed_in.post("/exports/", {"format": "canvas", "of": "all"}, follow=True).text
    call_command("export", "canvas", "--out", tmp_path / "marks.csv", "--json")
    (warning,) = json.loads(capsys.readouterr().out)["warnings"]
    assert "share a name: Ada Ash." in warning
    assert page.index(warning) < page.index("/file/")
    # The risk is real: in Oak's course, Elm's Ada has an unknown id and Oak's Ada's name.
    assert None not in into_canvas((tmp_path / "marks.csv").read_bytes(), [ADA, BEN, CY])


@pytest.mark.parametrize(("kind", "excused"), [("oneroster", 1), ("oneroster-1.1", 0)])
def test_oneroster_fills_every_required_column(two, signed_in, kind, excused):
    join(two[0], two[4])
    statuses = [each["scoreStatus"] for each in into_oneroster(export(signed_in, kind))["results"]]
    assert sorted(statuses) == ["exempt"] * excused + ["fully graded"] * 4


def upload(office, files):
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    preview = office.post(URL, {"file": uploads})
    office.post(URL, {"carried": preview.context["form"].to_carry, "confirm": ""})


SESSIONS = b"""sourcedId,title,type,startDate,endDate,parentSourcedId,schoolYear
year,2026-27,schoolYear,2026-08-01,2027-07-31,,2027
fall,Fall,term,2026-09-01,2026-10-23,year,2027
winter,Winter,term,2026-11-02,2026-12-18,year,2027
"""


@pytest.mark.parametrize(
    ("imports", "expected"),
    [
        ([("winter,fall", SESSIONS)], "fall fall winter winter"),
        ([("year, fall, winter", SESSIONS)], "fall year winter year"),
        ([("fall", SESSIONS), ("winter", SESSIONS)], "fall fall winter winter"),
        ([("fall,winter", SESSIONS), ("fall,winter", b"")], "fall fall winter winter"),
        ([("fall,winter", b""), ("fall,winter", SESSIONS)], "fall fall winter winter"),
        # With no such day as 31 November, winter gets whatever fall does not hold.
        ([("fall,winter", SESSIONS.replace(b"11-02", b"11-31"))], "fall winter winter winter?"),
        ([("fall,winter", b"")], "fall fall fall fall?"),
    ],
)
def test_a_mark_goes_to_the_term_that_holds_its_day(office, teacher, imports, expected):
    """A question mark means that the export warns of its guess."""
    for terms, sessions in imports:
        files = {
            "a.csv": b"sourcedId,role,givenName,familyName\nu1,student,Ana,Li\nu2,student,Bo,Wu\n",
            "b.csv": f'sourcedId,title,schoolSourcedId,termSourcedIds\nc,Oak,s,"{terms}"'.encode(),
            "c.csv": b"classSourcedId,userSourcedId,role\nc,u1,student\nc,u2,student\n",
        }
        upload(office, files | ({"d.csv": sessions} if sessions else {}))
    oak = SchoolClass.objects.get()
    oak.teachings.all().delete()
    oak.teachings.create(staff=teacher)
    # A term's last day, a holiday, a term's first day, and after them all.
    for day in ("2026-10-23", "2026-10-25", "2026-11-02", "2026-12-21"):
        play(oak, day, {each: [True] for each in pupils_of(oak)})
    for kind, column in (("oneroster", "academicSession"), ("oneroster-1.1", "gradingPeriod")):
        items = into_oneroster(export(office, kind))["lineItems"]
        terms = " ".join(each[f"{column}SourcedId"] for each in items)
        assert terms == expected.removesuffix("?")
        assert "academicSessions.csv" in warnings() if "?" in expected else not warnings()


def test_real_ids_stay_whole_in_every_column_that_is_matched_on(two, signed_in):
    oak, _elm, ada, *_ = two
    for real in WHOLE:
        change(ada, source_id=real, login=real)
        ids = dict.fromkeys(("source_id", "school_source_id", "term_source_id"), real)
        SchoolClass.objects.filter(pk=oak.pk).update(**ids)
        for user, column in ((User("", sis=real), "ID number"), (User("", login=real), "Username")):
            course = [user, BEN, CY, DI]
            assert into_canvas(export(signed_in, "canvas"), course)[user] == ["100", ""]
            assert into_moodle(export(signed_in, "moodle"), course, column)[user] == ["100", ""]
        files = into_oneroster(export(signed_in, "oneroster", of=f"class-{oak.pk}"))
        (item,), result = files["lineItems"], files["results"][0]
        assert {item[f"{each}SourcedId"] for each in ("class", "school", "academicSession")} == {
            real
        }
        assert (result["studentSourcedId"], result["classSourcedId"]) == (real, real)
        assert not warnings()


@pytest.mark.parametrize(
    ("kind", "column"), [("canvas", "SIS User ID"), ("moodle", "ID number"), ("oneroster", "")]
)
def test_an_id_that_would_run_is_guarded_and_named(two, signed_in, kind, column):
    for running in RUNNING:
        change(two[2], source_id=running)
        data = export(signed_in, kind)
        lines = rows(data) if column else into_oneroster(data)["results"]
        assert f"'{running}" in {each[column or "studentSourcedId"] for each in lines}
        assert "as a formula" in warnings()
        assert "Ada Ash" in warnings()


def test_a_classs_id_that_would_run_is_named_too(two, signed_in):
    SchoolClass.objects.filter(name="Elm").update(term_source_id="=1+1")
    items = into_oneroster(export(signed_in, "oneroster"))["lineItems"]
    assert items[0]["academicSessionSourcedId"] == "'=1+1"
    assert "these ids: Elm." in warnings()


@pytest.mark.parametrize("kind", ["canvas", "moodle", "progress", "levels", "stars", "results"])
def test_importing_our_own_export_changes_nobody(two, office, kind):
    oak, _elm, ada, ben, cy, di = two
    join(oak, cy)
    SchoolClass.objects.filter(name="Elm").update(name="+Elm")
    change(ada, source_id="-Kx9a")
    change(ben, source_id="=1+1")
    change(di, source_id="")

    def stored():
        pupils = Pupil.objects.order_by("pk").values_list("given", "family", "source_id", "login")
        return [*pupils, *SchoolClass.objects.values_list("name"), Enrolment.objects.count()]

    before, data = stored(), export(office, kind)
    upload(office, {"ours.csv": data})
    assert stored() == before
    # Clear the stored ids, to prove that the import reads the file's ids in full.
    Pupil.objects.update(source_id="")
    upload(office, {"ours.csv": data})
    assert stored() == before
