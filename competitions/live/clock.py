"""Match time. It runs on the monotonic clock, so setting the server's date changes nothing."""

import time
from collections.abc import Callable


class MatchClock:
    """A match's time in milliseconds. It starts stopped, at the time of the log's last entry."""

    def __init__(self, ms: int, seconds: Callable[[], float] = time.monotonic) -> None:
        self._ms = ms
        self._seconds = seconds
        self._runs_from: float | None = None
        self._counting_down = False
        """False once a countdown has finished, which saves each move a read of the clock."""

    @property
    def stopped(self) -> bool:
        return self._runs_from is None

    @property
    def countdown(self) -> int:
        """Milliseconds left of the countdown that `start` began, or 0."""
        if self._runs_from is None or not self._counting_down:
            return 0
        left = max(0, round((self._runs_from - self._seconds()) * 1000))
        self._counting_down = left > 0
        return left

    @property
    def running(self) -> bool:
        return not self.stopped and not self.countdown

    def now(self) -> int:
        if self._runs_from is None:
            return self._ms
        return self._ms + max(0, int((self._seconds() - self._runs_from) * 1000))

    def stop(self) -> None:
        self._ms, self._runs_from = self.now(), None

    def catch_up(self, ms: int) -> None:
        """Jumps forward to `ms`, such as another process's time for this match. Never goes back."""
        if ms > self.now():
            self._ms, self._runs_from = ms, None if self.stopped else self._seconds()

    def start(self, after_ms: int) -> None:
        self._ms, self._runs_from = self.now(), self._seconds() + after_ms / 1000
        self._counting_down = True
