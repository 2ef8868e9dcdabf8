"""Folders for temporary files that hold children's data.

They are in the data folder, never in the system's temporary folder, so that what a killed process
leaves is private and can be found and deleted. A folder's lock is held for as long as it is in use.
"""

import logging
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

logger = logging.getLogger(__name__)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty folder, which is deleted afterwards. Close its files first, for Windows."""
    delete_abandoned_scratch()
    _parent().mkdir(mode=0o700, exist_ok=True)
    folder = _parent() / secrets.token_hex(8)
    with _locked_then_deleted(folder):
        folder.mkdir(mode=0o700)
        yield folder


def delete_abandoned_scratch() -> None:
    """Deletes the folders of processes that were killed."""
    for folder in _parent().glob("[0-9a-f]" * 16):
        try:
            with _locked_then_deleted(folder):
                pass
        except Timeout:
            continue  # It is still in use.
        except OSError as error:
            logger.warning("Could not delete %s: %s", folder, error.strerror)


def _parent() -> Path:
    return Path(settings.DATA_DIR) / "scratch"


@contextmanager
def _locked_then_deleted(folder: Path) -> Iterator[None]:
    lock_file = folder.with_suffix(".lock")
    lock = FileLock(lock_file)
    lock.acquire(blocking=False)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        if folder.exists():
            logger.warning("Could not delete %s. It will be tried again.", folder)
        lock.release()
        with suppress(OSError):  # It is empty, and Windows refuses while another process tries it.
            lock_file.unlink()
