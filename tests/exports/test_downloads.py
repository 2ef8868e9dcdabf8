"""What an export covers, who gets it, and for how long."""

from datetime import UTC, datetime

import pytest

from competitions.exports import making
from competitions.jobs.models import Job
from competitions.tasks import tidy
from tests.support.cup import Cup
from tests.support.office import client_for, do_jobs, export, rows
from tests.support.record import attempt, record
from tests.support.school import make_class, make_staff, pair_ids


@pytest.fixture
def two_classes(school, school_class):
    other = make_class(make_staff(school), name="Elm")
    for ours, day in ((school_class, 3), (school_class, 5), (other, 4)):
        at = datetime(2026, 11, day, 10, tzinfo=UTC)
        record(ours, pair_ids(ours)[:2], (1, 2), [attempt(0)], at=at)
    return school_class, other


def covered(data):
    return sorted({(row["class"], row["time"][8:10]) for row in rows(data)})


def test_by_school_class_and_dates(two_classes, office, signed_in):
    oak, elm = ("Oak", "03"), ("Elm", "04")
    assert covered(export(office, "attempts")) == [elm, oak, ("Oak", "05")]
    assert covered(export(office, "results", f"class-{two_classes[1].pk}")) == [elm]
    assert covered(export(office, "results", last="2026-11-04")) == [elm, oak]
    assert covered(export(signed_in, "attempts", first="2026-11-04")) == [("Oak", "05")]


@pytest.mark.parametrize(
    ("asked", "problem"),
    [
        ({"first": "2026-11-05", "last": "2026-11-04"}, "before the first"),
        ({"first": "soon"}, "valid date"),
        ({"format": "pdf"}, "valid choice"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(two_classes, signed_in, asked, problem):
    assert problem in signed_in.post("/exports/", {"format": "xlsx", "of": "all"} | asked).text
    assert not Job.objects.exists()


def test_a_teacher_cannot_ask_for_another_class(two_classes, signed_in):
    asked = {"format": "xlsx", "of": f"class-{two_classes[1].pk}"}
    assert "valid choice" in signed_in.post("/exports/", asked).text


def test_a_coordinator_gets_a_tournaments_results_but_not_its_answers(
    two_classes, school, signed_in
):
    coordinator = make_staff(school, "coordinator")
    cup = Cup(coordinator, two_classes)
    cup.on_paper()
    of = f"tournament-{cup.pk}"
    theirs = rows(export(client_for(coordinator), "results", of))
    assert (len(theirs), {row["class"] for row in theirs}) == (16, {"Oak", "Elm"})
    assert {row["class"] for row in rows(export(signed_in, "results", of))} == {"Oak"}
    assert rows(export(signed_in, "results", of, last="2026-11-30")) == []
    for kind in ("attempts", "progress", "xlsx", "canvas"):
        refused = client_for(coordinator).post("/exports/", {"format": kind, "of": of})
        assert "You teach none of those pupils" in refused.text


def test_a_large_export_waits_for_the_worker_and_shows_its_progress(
    two_classes, office, monkeypatch
):
    monkeypatch.setattr(making, "SMALL", 5)
    url = office.post("/exports/", {"format": "attempts", "of": "all"}).url
    assert "Waiting its turn" in office.get(url).text
    assert office.get(url + "file/").status_code == 404
    do_jobs()
    assert "6 rows" in office.get(url + "?turn=1").text
    for _ in range(5):
        office.post("/exports/", {"format": "attempts", "of": "all"})
    assert "Wait for one" in office.post("/exports/", {"format": "attempts", "of": "all"}).text


def test_every_download_is_logged(two_classes, signed_in, teacher, school):
    ours = two_classes[0]
    export(signed_in, "results")
    signed_in.get(f"/classes/{ours.pk}/attempts.csv")
    signed_in.get(f"/classes/{ours.pk}/standards/?figure=standards&file=xlsx")
    logged = school.audit.filter(act="downloaded", actor=teacher, school_class=ours).order_by("pk")
    assert [each.detail for each in logged] == ["results.csv", "attempts.csv", "standards.xlsx"]


def test_a_file_goes_with_its_class_and_expires_after_a_day(two_classes, signed_in, teacher, clock):
    url = signed_in.post("/exports/", {"format": "results", "of": "all"}).url + "file/"
    path, teaching = Job.objects.get().path, teacher.teachings.get()
    teaching.delete()
    assert signed_in.get(url).status_code == 404
    teaching.save()
    clock.go(hours=23)
    assert signed_in.get(url).status_code == 200
    clock.go(hours=2)
    assert signed_in.get(url).status_code == 404
    tidy()
    assert not path.exists()
