"""A job's row is its durable record. Its Celery message holds only the row's id."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from competitions.roster.models import School, Staff


class Job(models.Model):
    class Kind(models.TextChoices):
        IMPORT = "import"
        EXPORT = "export"
        MAIL = "mail"
        BACKUP = "backup"
        RETENTION = "retention"
        DRAW = "draw"

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    UNFINISHED = (Status.WAITING, Status.RUNNING)

    uid = models.UUIDField(default=uuid4, unique=True)
    school = models.ForeignKey(School, models.CASCADE, null=True, related_name="jobs")
    """None for a job of the whole server, such as a backup."""
    author = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="jobs")
    kind = models.CharField(max_length=20, choices=Kind)
    asked = models.JSONField(default=dict)
    outcome = models.JSONField(default=dict)
    problem = models.TextField(blank=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING, db_index=True)
    progress = models.PositiveSmallIntegerField(default=0)
    """In percent."""
    tries = models.PositiveSmallIntegerField(default=0)
    made_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    """When its process last gave a sign of life, or finished."""

    @property
    def unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    def locale(self) -> AbstractContextManager[None]:
        """The language and time zone of whoever will read the outcome."""
        school = self.school or (self.author and self.author.school)
        return school.locale() if school else nullcontext()

    @property
    def path(self) -> Path:
        """Where the job's file goes, if it makes one."""
        return files_folder() / str(self.uid)


def files_folder() -> Path:
    folder = Path(settings.DATA_DIR) / "exports"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder
