import os
import sys
from typing import Any

from competitions.backups.in_use import using_the_data
from competitions.backups.shelf import make_backup
from competitions.exports.making import make_export
from competitions.jobs.models import Job
from competitions.jobs.running import Work, work_through
from competitions.management.base import Command as Base
from competitions.office.importing import make_import
from competitions.privacy.retention import apply_schedules
from competitions.staff.links import mail_reset

KINDS: dict[str, Work] = {
    Job.Kind.IMPORT: make_import,
    Job.Kind.EXPORT: make_export,
    Job.Kind.MAIL: mail_reset,
    Job.Kind.BACKUP: make_backup,
    Job.Kind.RETENTION: apply_schedules,
}


class Command(Base):
    help = "Does the jobs that are waiting, and ends. The Celery worker starts it when needed."

    def handle(self, *args: Any, **options: Any) -> None:
        if sys.platform != "win32":
            os.nice(10)
        with using_the_data():
            work_through(KINDS)
