"""Whether the worker and the beat are alive, from the time on a file that `run_jobs` touches."""

import time
from pathlib import Path

from django.conf import settings

ALIVE_SECONDS = 30


def _path() -> Path:
    return Path(settings.DATA_DIR) / "worker-pulse"


def note_pulse() -> None:
    _path().touch()


def has_pulse() -> bool:
    return _path().exists() and time.time() - _path().stat().st_mtime < ALIVE_SECONDS
