"""Writing a file so that it is either whole or not there."""

import logging
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from competitions.disk import flush_file, flush_folder

if sys.platform != "win32":
    import fcntl

logger = logging.getLogger(__name__)

_DRAFTS = f".{'[0-9a-f]' * 16}.part"


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Readable by its owner alone. A failure leaves whatever was at `path` as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a terminal cannot be replaced, and a folder must say that it is one.
        with path.open("wb") as out:
            yield out
        return
    path = path.resolve()
    delete_abandoned_drafts(path.parent)
    with _new_draft(path.parent) as (draft, out):
        yield out
        flush_file(out)
        if sys.platform == "win32":
            out.close()  # Windows cannot rename an open file.
        draft.replace(path)
    flush_folder(path.parent)


def delete_unless_open(path: Path) -> None:
    """Deletes a file. Windows refuses while it is open: that is logged, so try again later."""
    try:
        path.unlink(missing_ok=True)
    except PermissionError as error:
        logger.warning("Could not delete %s: %s", path, error.strerror)


def delete_abandoned_drafts(folder: Path) -> None:
    """Deletes the partial files of processes that were killed. They may hold children's names."""
    for draft in folder.glob(_DRAFTS):
        try:
            if sys.platform == "win32":
                # Windows refuses to delete a file that a process has open.
                with suppress(PermissionError):
                    draft.unlink()
            else:
                with draft.open("r+b") as file:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    draft.unlink()
        except (BlockingIOError, FileNotFoundError):
            continue  # It is still being written, or has just been finished.
        except OSError as error:
            logger.warning("Could not delete %s: %s", draft, error.strerror)


@contextmanager
def _new_draft(folder: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """An empty temporary file, with a lock that is released however this process dies."""
    while True:
        draft = folder / f".{secrets.token_hex(8)}.part"
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as out:
                if sys.platform != "win32":
                    # On a shared disk that has no locks, no other process can take one either.
                    with suppress(OSError):
                        fcntl.flock(out, fcntl.LOCK_EX)
                # Another process may have deleted it as abandoned before we locked it.
                if draft.exists():
                    yield draft, out
                    return
        finally:
            draft.unlink(missing_ok=True)
