"""The backups that the server makes by itself, and how long it keeps them."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from competitions.backups.archive import write_backup
from competitions.jobs.files import delete_unless_open
from competitions.jobs.models import Job
from competitions.jobs.running import Progress
from competitions.lessons.models import Lesson
from competitions.roster.models import School

NIGHTS_KEPT = 7
OTHERS_KEPT = 10
OTHERS_KEPT_FOR = timedelta(days=30)
SMALL_HOURS = range(2, 5)
_STAMP = "%Y%m%d-%H%M%S"


@dataclass(frozen=True)
class Kept:
    path: Path
    at: datetime
    reason: str


def folder() -> Path:
    path = Path(settings.DATA_DIR) / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_path(reason: str, ending: str = ".zip") -> Path:
    """An unused path. An existing file might be the very backup that is being restored."""
    times = (timezone.now() + timedelta(seconds=n) for n in count())
    paths = (folder() / f"{at:{_STAMP}}-{reason}{ending}" for at in times)
    return next(each for each in paths if not each.exists())


def stored_backups() -> list[Kept]:
    """Newest first. Files that somebody else has put in the folder are left alone."""
    found = []
    for path in folder().iterdir():
        stamp, reason = path.name[:15], path.name[16:].partition(".")[0]
        if reason in ("nightly", "by-hand", "before-upgrade", "before-restore"):
            with suppress(ValueError):
                found.append(
                    Kept(path, datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC), reason)
                )
    return sorted(found, key=lambda each: each.at, reverse=True)


def keep_backup(reason: str, progress: Progress = lambda share: None, prune: bool = True) -> Path:
    """Writes a backup, and only then prunes the old ones."""
    path = new_path(reason)
    write_backup(path, progress)
    if prune:
        nights = [each for each in stored_backups() if each.reason == "nightly"]
        others = [each for each in stored_backups() if each.reason != "nightly"]
        by_hand = [each for each in others if each.reason == "by-hand"]
        old = [each for each in others if each.at < timezone.now() - OTHERS_KEPT_FOR]
        for each in (*nights[NIGHTS_KEPT:], *by_hand[OTHERS_KEPT:], *old):
            delete_unless_open(each.path)
        for draft in folder().glob(".*.part"):
            if draft.stat().st_mtime < (timezone.now() - timedelta(days=1)).timestamp():
                delete_unless_open(draft)
    return path


def make_backup(job: Job, progress: Progress) -> dict[str, Any]:
    return {"file": keep_backup("by-hand" if job.author_id else "nightly", progress).name}


def night_work_is_due() -> bool:
    """Whether the nightly jobs are due. A laptop that was asleep catches up between lessons."""
    school, now = School.objects.order_by("is_demo", "pk").first(), timezone.now()
    tried = Job.objects.filter(kind=Job.Kind.BACKUP, author=None)
    if school is None or tried.filter(made_at__gt=now - timedelta(hours=2)).exists():
        return False
    installed = MigrationRecorder.Migration.objects.earliest("applied").applied
    since = now - next(
        (each.at for each in stored_backups() if each.reason == "nightly"), installed
    )
    if Lesson.objects.filter(ended_at=None).exists():
        return since > timedelta(hours=48)
    at_night = now.astimezone(school.zone).hour in SMALL_HOURS
    return since > timedelta(hours=6 if at_night else 27)
