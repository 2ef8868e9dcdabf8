"""Deletes partial files left by a killed backup, export or restore, since they hold names.

They are deleted when the server starts, every 10 minutes, and by an erasure or a restore. Outside
the data folder, such a `.part` file goes when a command next writes to that folder.
"""

import re
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from competitions.jobs.files import delete_abandoned_drafts
from competitions.scratch import delete_abandoned_scratch

UPLOADED_BACKUP = r"uploaded-[0-9a-f]{16}\.zip"
UPLOAD_KEPT_SECONDS = 3600
"""How long to keep an uploaded backup that was neither restored nor cancelled."""
_RESTORE_DRAFT = r"\.[0-9a-f]{8}\.part(-wal|-shm|-journal)?"


def delete_leftovers() -> None:
    """Call only under a lock from `backups.in_use`, so that no other process is restoring."""
    data = Path(settings.DATA_DIR)
    for folder in (data, data / "backups", data / "exports"):
        delete_abandoned_drafts(folder)
    delete_abandoned_scratch()
    for path in data.glob("backups/*.zip"):
        # It may have just been cancelled, or be open on Windows.
        with suppress(FileNotFoundError, PermissionError):
            old = path.stat().st_mtime < time.time() - UPLOAD_KEPT_SECONDS
            if old and re.fullmatch(UPLOADED_BACKUP, path.name):
                path.unlink()
    if connection.vendor == "sqlite":
        # During this process's own restore, NAME is the draft itself, so the draft is not deleted.
        database = Path(connection.settings_dict["NAME"])
        for path in database.parent.iterdir():
            if re.fullmatch(re.escape(database.name) + _RESTORE_DRAFT, path.name):
                path.unlink(missing_ok=True)
