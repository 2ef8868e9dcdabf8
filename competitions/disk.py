"""Making sure that what has been written would outlast a power cut.

On macOS, `fsync` goes no further than the drive's own cache. Only F_FULLFSYNC empties that.
Django's settings import this, so it must not import Django.
"""

import errno
import os
import sys
from pathlib import Path
from typing import IO, Any

if sys.platform != "win32":
    import fcntl

SQLITE_PRAGMAS = (
    # FULL: a commit is on the disk, not merely in the system's cache, when it returns.
    "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; "
    # What is erased does not linger in the file's free pages.
    "PRAGMA secure_delete=ON"
)
"""For every connection that writes. SQLite does not keep them in the file."""

_NOT_OFFERED = (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY)
"""How a file system, such as a network share, says that it has no such way of flushing."""


def flush_file(file: IO[Any]) -> None:
    file.flush()
    _flush(file.fileno())


def flush_folder(folder: Path) -> None:
    """Makes a new or renamed file's directory entry durable. Windows has no call for this."""
    if sys.platform == "win32":
        return
    try:
        number = os.open(folder, os.O_RDONLY)
    except PermissionError:
        return  # A drop box takes files, and cannot be opened.
    try:
        _flush(number)
    except OSError as error:
        if error.errno not in _NOT_OFFERED:
            raise
    finally:
        os.close(number)


def _flush(number: int) -> None:
    if sys.platform == "darwin":
        try:
            fcntl.fcntl(number, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NOT_OFFERED:
                raise
    os.fsync(number)
