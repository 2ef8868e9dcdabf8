"""`oyclass work`: runs the waiting jobs, with no worker or broker."""

import os
import sys
from typing import Any

from competitions.backups.in_use import using_the_data
from competitions.jobs.running import work_through
from competitions.management.base import Command as Base
from competitions.tasks import KINDS


class Command(Base):
    help = "Does the jobs that are waiting, and ends. It needs no worker."

    def handle(self, *args: Any, **options: Any) -> None:
        if sys.platform != "win32":
            os.nice(10)
        with using_the_data():
            work_through(KINDS)
