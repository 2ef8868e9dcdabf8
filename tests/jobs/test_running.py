"""Running jobs: one process to a job, failures, retries and tidying up."""

import errno
from datetime import timedelta

import httpx
import pytest
from django.conf import settings
from django.utils import timezone

from competitions.backups.stored import stored_backups
from competitions.exports.scope import ExportScope
from competitions.jobs import running
from competitions.jobs.files import whole_file
from competitions.jobs.models import Job
from competitions.tasks import backup_job
from tests.support.classroom import session_for
from tests.support.office import rows
from tests.support.record import attempt, record
from tests.support.school import pair_ids
from tests.support.server import eventually


@pytest.fixture
def job(school):
    return Job.objects.create(kind=Job.Kind.EXPORT, school=school)


def test_only_one_process_gets_a_job(job):
    done, copy = [], Job.objects.get()
    for each in (job, copy):
        running.run(each, lambda job, progress: done.append(job) or {"rows": 1})
    assert (len(done), Job.objects.get().outcome) == (1, {"rows": 1})


def test_a_full_disk_is_reported_and_leaves_no_file(job):
    def fill(job, progress):
        with whole_file(job.path) as out:
            out.write(b"half")
            raise OSError(errno.ENOSPC, "No space left on device")

    running.run(job, fill)
    assert "No space left" in Job.objects.get(status="failed").problem
    assert list(job.path.parent.iterdir()) == []


def test_a_job_that_is_withdrawn_while_it_runs_leaves_no_file(job):
    def outlive(job, progress):
        running.withdraw(Job.objects.all())
        job.path.write_text("a name")
        return {}

    running.run(job, outlive)
    assert not job.path.exists()


def test_a_job_that_has_killed_three_processes_is_given_up(job):
    Job.objects.update(status="running", tries=3)
    running.start_what_waits()
    assert "three times" in Job.objects.get(status="failed").problem


def test_tidying_deletes_the_lock_files_of_finished_jobs(job):
    running.run(job, lambda job, progress: {})
    running.expire_jobs()
    assert list(settings.DATA_DIR.glob("locks/job-*")) == []


def test_a_backup_waits_for_the_retention_before_it(db):
    Job.objects.create(kind=Job.Kind.RETENTION)
    backup = Job.objects.create(kind=Job.Kind.BACKUP)
    backup_job(backup.pk)
    assert (stored_backups(), Job.objects.get(pk=backup.pk).status) == ([], "waiting")


def test_the_servers_worker_takes_up_a_job_whose_process_died(server, school_class, teacher):
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0)])
    asked = ExportScope(teacher.school, [school_class]).stored() | {"format": "attempts"}
    dead = {"status": "running", "tries": 1, "seen_at": timezone.now() - timedelta(minutes=2)}
    job = Job.objects.create(
        kind="export", school=teacher.school, author=teacher, asked=asked, **dead
    )
    # Move the clock on to the next sweep for dead jobs.
    server.step("wall", 10)
    eventually(Job.objects.filter(status="done", tries=2).exists, 60)
    cookies = {"oyclass_session": session_for(teacher)}
    answer = httpx.get(f"{server.url}/exports/{job.uid}/file/", cookies=cookies, trust_env=False)
    assert [row["given"] for row in rows(answer.content)] == ["Given000", "Given001"]
