"""Taking jobs in turn, showing their progress, and trying again after a crash."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from threading import Event, Thread
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.jobs.models import Job, files_folder

logger = logging.getLogger(__name__)

SILENT_FOR = timedelta(seconds=60)
"""After this long, a running job's process is taken for dead."""
MOST_TRIES = 3
KEPT_FOR = timedelta(hours=24)

Progress = Callable[[float], None]
Work = Callable[[Job, Progress], dict[str, Any]]
"""Returns the job's outcome. It may be run again after a crash, so twice must do no harm."""

_ROOT = Path(__file__).parents[2]
_children: list[subprocess.Popen[bytes]] = []


class Failed(Exception):
    """The message is for whoever asked for the job."""


def start_what_waits() -> None:
    """Starts a process for the waiting jobs unless one is at work. It does not wait for it."""
    _children[:] = [each for each in _children if each.poll() is None]
    unfinished = list(Job.objects.filter(status__in=Job.UNFINISHED).defer("asked"))
    running = [each for each in unfinished if each.status == Job.Status.RUNNING]
    dead = [each for each in running if each.seen_at < timezone.now() - SILENT_FOR]
    for job in dead:
        if job.tries < MOST_TRIES:
            _ours(job).update(status=Job.Status.WAITING, progress=0)
        else:
            with job.locale():
                _fail(job, _("The server stopped three times while doing this."))
    if unfinished and len(running) == len(dead) and not _children:
        # -P and the path: it must run this copy of the program, whatever folder it is in.
        found = os.pathsep.join(filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")]))
        command = [sys.executable, "-P", "-m", "django", "work"]
        _children.append(subprocess.Popen(command, env=os.environ | {"PYTHONPATH": found}))


def work_through(kinds: Mapping[str, Work]) -> None:
    while job := Job.objects.filter(status=Job.Status.WAITING).order_by("pk").first():
        with _showing_progress(job) as progress, job.locale():
            run(job, kinds[job.kind], progress)


def run(job: Job, work: Work, progress: Progress = lambda share: None) -> None:
    """Does nothing if another process has taken the job."""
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
        job.path.unlink(missing_ok=True)


def finish(job: Job, outcome: dict[str, Any]) -> bool:
    """Work that must happen only once calls this inside its own transaction."""
    done = {"status": Job.Status.DONE, "progress": 100, "seen_at": timezone.now()}
    return bool(_ours(job).update(outcome=outcome, **done))


def withdraw(jobs: QuerySet[Job]) -> None:
    for job in jobs.defer("asked"):
        job.path.unlink(missing_ok=True)
    jobs.delete()


def expire_jobs() -> None:
    """With their files, and any that a crash left behind."""
    before = timezone.now() - KEPT_FOR
    withdraw(Job.objects.filter(seen_at__lt=before))
    for path in files_folder().iterdir():
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < before.timestamp():
                path.unlink()


def _ours(job: Job) -> QuerySet[Job]:
    """Empty once the job has been given to another process, or withdrawn."""
    return Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, tries=job.tries)


def _fail(job: Job, problem: str) -> None:
    # An import's names are of no further use.
    asked: object = {} if job.kind == Job.Kind.IMPORT else F("asked")
    failed = {"status": Job.Status.FAILED, "seen_at": timezone.now()}
    _ours(job).update(problem=problem, asked=asked, **failed)


@contextmanager
def _showing_progress(job: Job) -> Iterator[Progress]:
    """From a thread with its own connection, since the work may be inside one long read."""
    shares, stop = [0.0], Event()

    def tell() -> None:
        while not stop.wait(1):
            with suppress(DatabaseError):
                _ours(job).update(progress=min(99, int(100 * shares[0])), seen_at=timezone.now())
        connection.close()

    thread = Thread(target=tell, daemon=True)
    thread.start()
    try:
        yield lambda share: shares.__setitem__(0, share)
    finally:
        stop.set()
        thread.join()
