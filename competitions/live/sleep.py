"""Noticing that the server has been asleep, as it is while a laptop's lid is shut."""

import sys
import time
from typing import NamedTuple

from competitions.live.screen import SILENCE_SECONDS


def _since_boot() -> float:
    """Seconds, including time asleep. `time.monotonic` includes that only on Windows."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class _Reading(NamedTuple):
    monotonic: float
    since_boot: float


class SleepWatch:
    """A monotonic clock that freezes for good once `SILENCE_SECONDS` pass between two reads.

    By then every screen has given up its socket. Freezing keeps the sleep out of the matches' time.
    """

    def __init__(self) -> None:
        self._last_read = _Reading(time.monotonic(), _since_boot())
        self._slept = False

    def now(self) -> float:
        before, now = self._last_read, _Reading(time.monotonic(), _since_boot())
        if (
            max(now.monotonic - before.monotonic, now.since_boot - before.since_boot)
            > SILENCE_SECONDS
        ):
            self._slept = True
        if not self._slept:
            self._last_read = now
        return self._last_read.monotonic

    @property
    def slept(self) -> bool:
        self.now()
        return self._slept
