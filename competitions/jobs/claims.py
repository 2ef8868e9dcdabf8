"""Telling a job that is being done from one whose process has died.

Whoever does a job holds a lock on it, which goes with the process however that dies.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from competitions.jobs.models import Job

_POSTGRESQL_KEY = 0x6F7A


def claim(job: Job) -> AbstractContextManager[bool]:
    """Holds the job's lock, and yields True. Yields False at once if another holder has it."""
    return _claim_a_file(job) if connection.vendor == "sqlite" else _claim_in_postgresql(job)


def delete_spent_claims() -> None:
    # Listed first, so that a job made meanwhile keeps its file.
    paths = list(_folder().glob("job-*"))
    unfinished = Job.objects.filter(status__in=Job.UNFINISHED).only("pk")
    for path in set(paths) - set(map(_path, unfinished)):
        # Windows refuses while a process still has it open. It is deleted next time.
        with suppress(PermissionError):
            path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "locks"


def _path(job: Job) -> Path:
    return _folder() / f"job-{job.pk}"


@contextmanager
def _claim_a_file(job: Job) -> Iterator[bool]:
    try:
        held = FileLock(_path(job)).acquire(blocking=False)
    except Timeout:
        held = None
    if held is None:
        yield False
        return
    with held:
        yield True


@contextmanager
def _claim_in_postgresql(job: Job) -> Iterator[bool]:
    key = [_POSTGRESQL_KEY, job.pk]
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", key)
        (held,) = cursor.fetchone()
        try:
            yield held
        finally:
            if held:
                cursor.execute("SELECT pg_advisory_unlock(%s, %s)", key)
