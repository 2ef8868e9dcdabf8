"""When the nightly backup runs, how many are kept, and who may download one."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db.migrations.recorder import MigrationRecorder

from competitions.backups.archive import checked
from competitions.backups.stored import folder, new_path, stored_backups
from competitions.jobs.models import Job
from competitions.lessons.joining import open_lesson
from competitions.tasks import tidy
from tests.support.office import body, client_for, do_jobs
from tests.support.school import make_school, make_staff


@pytest.fixture
def noon(transactional_db, school, clock):
    """A clock at noon on the day after installation, with a backup made at 02:00."""
    installed = MigrationRecorder.Migration.objects.earliest("applied").applied
    clock.now = datetime.combine(installed.date() + timedelta(days=1), datetime.min.time(), UTC)
    clock.go(hours=2)
    new_path("nightly").touch()
    clock.go(hours=10)
    return clock


def after(clock, hours):
    """Moves the clock on, and returns whether the nightly retention and backup jobs then ran."""
    clock.go(hours=hours)
    tidy()
    waiting = list(
        Job.objects.filter(status="waiting").order_by("pk").values_list("kind", flat=True)
    )
    do_jobs()
    return waiting == ["retention", "backup"]


def test_once_a_night_and_by_day_if_the_night_was_slept_through(noon):
    assert [after(noon, hours) for hours in (0, 13, 1, 1, 9, 21)] == [
        False,
        False,
        True,
        False,
        False,
        True,
    ]
    with checked(stored_backups()[0].path) as (_package, manifest):
        assert manifest.tables["school"].rows == 1


def test_it_waits_for_a_lesson_to_end(noon, school_class, teacher):
    noon.go(hours=21)
    lesson = open_lesson(school_class, teacher)
    lesson.started_at = noon.now
    lesson.save()
    assert not after(noon, 0)


def test_seven_nights_are_kept_and_other_peoples_files_are_left(noon):
    (folder() / "mine.zip").touch()
    new_path("before-upgrade").touch()
    for _ in range(8):
        noon.go(days=4)
        new_path("nightly").touch()
    assert after(noon, 30)
    assert [each.reason for each in stored_backups()] == ["nightly"] * 7
    assert (folder() / "mine.zip").exists()


def test_only_a_school_that_has_the_server_to_itself_can_fetch_one(transactional_db, office):
    demo = make_school("Demo")
    demo.is_demo = True
    demo.save()
    office.post("/school/backups/")
    do_jobs()
    url = f"/school/backups/{stored_backups()[0].path.stem}/"
    assert url in office.get("/school/backups/").text
    assert body(office.get(url)) == stored_backups()[0].path.read_bytes()
    assert client_for(make_staff(demo, "administrator")).get(url).status_code == 404
    make_school("Other")
    assert office.get(url).status_code == 404
