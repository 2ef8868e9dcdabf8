"""Queueing jobs, doing them, showing their progress, and trying again after a crash."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.jobs.claims import claim, delete_spent_claims
from competitions.jobs.files import delete_unless_open
from competitions.jobs.models import Job, files_folder
from competitions.jobs.sending import send_on_commit
from competitions.scratch import delete_abandoned_scratch

logger = logging.getLogger(__name__)

SILENT_FOR = timedelta(seconds=60)
"""The longest that a running job goes without noting that it is alive."""
MOST_TRIES = 3
KEPT_FOR = timedelta(hours=24)

Progress = Callable[[float], None]
Work = Callable[[Job, Progress], dict[str, Any]]
"""Returns the job's outcome. It may be run again after a crash, so twice must do no harm."""


class Failed(Exception):
    """The message is for whoever asked for the job."""


def queue(job: Job) -> None:
    """Sends a stored job's task, once the present transaction commits."""
    send_on_commit(_task_of(job), job.pk)


def start_what_waits() -> None:
    """The sweep. Sends each waiting job again, with those whose process has died."""
    unfinished = Job.objects.filter(status__in=Job.UNFINISHED).defer("asked").order_by("pk")
    for job in list(unfinished):
        if job.status == Job.Status.WAITING or _rescue(job):
            queue(job)


def try_again(job: Job) -> bool:
    """Queues a failed job again. False if it has had all its tries."""
    if job.tries >= MOST_TRIES:
        return False
    failed = Job.objects.filter(pk=job.pk, status=Job.Status.FAILED, tries=job.tries)
    failed.update(status=Job.Status.WAITING, problem="", progress=0)
    queue(job)
    return True


def work_through(kinds: Mapping[str, Work]) -> None:
    """Does the waiting jobs here and now, with no broker."""
    waiting, last = Job.objects.filter(status=Job.Status.WAITING).order_by("pk"), 0
    while job := waiting.filter(pk__gt=last).first():
        run_in_background(job, kinds[job.kind])
        last = job.pk


def run_in_background(job: Job, work: Work) -> None:
    """Runs a job in its school's language, and stores its progress for anyone who is watching."""
    with _showing_progress(job) as progress, job.locale():
        run(job, work, progress)


def run(job: Job, work: Work, progress: Progress = lambda share: None) -> None:
    """Does nothing if another process has taken the job."""
    with claim(job) as claimed:
        if claimed:
            _try(job, work, progress)


def _try(job: Job, work: Work, progress: Progress) -> None:
    waiting = Job.objects.filter(pk=job.pk, status=Job.Status.WAITING, tries=job.tries)
    if not waiting.update(status=Job.Status.RUNNING, tries=F("tries") + 1, seen_at=timezone.now()):
        return
    job.tries += 1
    try:
        outcome = work(job, progress)
    except Failed as error:
        _fail(job, str(error))
    except OSError as error:
        logger.warning("Job %s failed: %s", job.pk, error.strerror)
        _fail(job, _("The server could not write a file: %(why)s.") % {"why": error.strerror})
    except Exception:
        logger.exception("Job %s failed", job.pk)
        _fail(job, _("Something went wrong on the server. Nothing was changed."))
    else:
        finish(job, outcome)
    # An erasure withdraws a job even while it runs.
    if not Job.objects.filter(pk=job.pk).exists():
        delete_unless_open(job.path)


def finish(job: Job, outcome: dict[str, Any]) -> bool:
    """Marks the job done. Work that must happen only once calls this in its own transaction."""
    done = {"status": Job.Status.DONE, "progress": 100, "seen_at": timezone.now()}
    return bool(_ours(job).update(outcome=outcome, **done))


def withdraw(jobs: QuerySet[Job]) -> None:
    for job in jobs.defer("asked"):
        delete_unless_open(job.path)
    jobs.delete()


def expire_jobs() -> None:
    """Deletes old jobs and their files, and any file that a crash or an open handle left behind."""
    before = timezone.now() - KEPT_FOR
    withdraw(Job.objects.filter(seen_at__lt=before))
    delete_spent_claims()
    delete_abandoned_scratch()
    # Listed first, so that a job made meanwhile keeps its file.
    paths = list(files_folder().iterdir())
    wanted = {str(uid) for uid in Job.objects.values_list("uid", flat=True)}
    for path in paths:
        withdrawn = path.name not in wanted and path.suffix != ".part"
        with suppress(FileNotFoundError):
            if withdrawn or path.stat().st_mtime < before.timestamp():
                delete_unless_open(path)


def _task_of(job: Job) -> str:
    return f"{job.kind}_job"


def _rescue(job: Job) -> bool:
    """If a running job's process has died, makes it wait for another try, and returns True."""
    with claim(job) as abandoned:
        if not abandoned:
            return False
        if job.tries < MOST_TRIES:
            return bool(_ours(job).update(status=Job.Status.WAITING, progress=0))
        with job.locale():
            _fail(job, _("The server stopped three times while doing this."))
        return False


def _ours(job: Job) -> QuerySet[Job]:
    """The job's row, unless it has since been given to another process or withdrawn."""
    return Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, tries=job.tries)


def _fail(job: Job, problem: str) -> None:
    # Clear a failed import's request, which holds children's names.
    asked: object = {} if job.kind == Job.Kind.IMPORT else F("asked")
    failed = {"status": Job.Status.FAILED, "seen_at": timezone.now()}
    _ours(job).update(problem=problem, asked=asked, **failed)


@contextmanager
def _showing_progress(job: Job) -> Iterator[Progress]:
    """Stores progress from a thread of its own, since the work may be inside one long read."""
    shares, stop = [0.0], Event()

    def tell() -> None:
        told, told_at = 0, timezone.now()
        while not stop.wait(1):
            percent, now = min(99, int(100 * shares[0])), timezone.now()
            # On SQLite every write makes the moves wait, so write only a change or a heartbeat.
            if percent != told or now > told_at + SILENT_FOR:
                told, told_at = percent, now
                try:
                    _ours(job).update(progress=percent, seen_at=now)
                except DatabaseError as error:
                    logger.warning("Job %s could not note its progress: %s", job.pk, error)
        connection.close()

    thread = Thread(target=tell, daemon=True)
    thread.start()
    try:
        yield lambda share: shares.__setitem__(0, share)
    finally:
        stop.set()
        thread.join()
