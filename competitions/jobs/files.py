"""Writing a file so that it is either whole or not there."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Readable by its owner alone. A failure leaves whatever was at `path` as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a terminal cannot be replaced, and a folder must say that it is one.
        with path.open("wb") as out:
            yield out
        return
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        with draft.open("wb") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
