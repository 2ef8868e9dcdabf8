"""One of the door's processes, as the door sees it."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from typing import Any, Protocol, TypeVar

from oyclass.serving import handover

logger = logging.getLogger(__name__)

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""A fork starts at once and shares memory, but it is safe only on Linux."""
MOST_ON_THE_WAY = 32
"""The most sockets sent but not acknowledged.

They fit the line's buffer, so the door never blocks.
"""
RESTART_SECONDS = 2
"""A child that keeps failing is started no more often than this."""
GRACE_SECONDS = 0.5
"""How long a child has to end by itself, and withdraw the network name, before it is killed."""

T = TypeVar("T")
Role = Callable[[socket.socket], None]
"""A child's main function. It takes its line to the door, and never returns."""


class Closable(Protocol):
    def close(self) -> None: ...


class Child:
    def __init__(self, name: str, role: Role) -> None:
        self.name = name
        self.line: socket.socket | None = None
        """The door's end of the socket pair to the child. None while the child is not running."""
        self.may_start_at = 0.0
        self.waiting: deque[tuple[bytes, socket.socket]] = deque()
        """The sockets that the child has not yet acknowledged, oldest first."""
        self._on_the_way = 0
        self._role = role
        self._process: Any = None

    def start(self, doors_own: Sequence[Closable]) -> socket.socket:
        context: Any = multiprocessing.get_context(START_METHOD)
        line, theirs = handover.pair()
        inherited = [line, *doors_own] if START_METHOD == "fork" else []
        process = context.Process(target=_run, args=(self._role, theirs, inherited), name=self.name)
        self.may_start_at = time.monotonic() + RESTART_SECONDS
        with theirs:
            process.start()
        self._process, self.line = process, line
        return line

    def hand(self, kind: bytes, given: socket.socket) -> None:
        if kind == handover.DESK:
            self._drop_unsent_links()
            # The link goes first, since the connections that are waiting may need it.
            self.waiting.insert(self._on_the_way, (kind, given))
        else:
            self.waiting.append((kind, given))
        self._send_some()

    def listen(self) -> bool:
        """Call when the line has something to read. False means that the process has ended."""
        assert self.line is not None
        try:
            taken = len(self.line.recv(MOST_ON_THE_WAY))
        except ConnectionError:
            taken = 0
        for _ in range(taken):
            self.waiting.popleft()[1].close()
        self._on_the_way -= taken
        self._send_some()
        return taken > 0

    def end(self) -> int | None:
        """Stops the child, and returns its exit code.

        Unacknowledged connections wait for the next.
        """
        if self.line is None:
            return None
        self.line.close()
        self._process.join(GRACE_SECONDS)
        self._process.kill()
        self._process.join()
        self.line, self._on_the_way = None, 0
        self._drop_unsent_links()
        return int(self._process.exitcode)

    def _drop_unsent_links(self) -> None:
        """Closes any desk link that is still unsent, since one of its two processes has ended."""
        for kind, given in list(self.waiting)[self._on_the_way :]:
            if kind == handover.DESK:
                self.waiting.remove((kind, given))
                given.close()

    def _send_some(self) -> None:
        # An error means that the child has just ended, which `listen` is about to find.
        with suppress(OSError):
            while self.line and self._on_the_way < min(MOST_ON_THE_WAY, len(self.waiting)):
                handover.send(self.line, self._process.pid, *self.waiting[self._on_the_way])
                self._on_the_way += 1


def run_aside(job: Callable[[], T]) -> T:
    """Runs a job in a short-lived process, so the door keeps none of its memory or sockets."""
    context: Any = multiprocessing.get_context(START_METHOD)
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_answer, args=(job, theirs), daemon=True)
    with theirs:
        process.start()
    with ours, suppress(EOFError):
        outcome: T | RuntimeError = ours.recv()
        process.join()
        if isinstance(outcome, RuntimeError):
            raise outcome
        return outcome
    raise RuntimeError("starting up was cut short")


def _answer(job: Callable[[], object], door: Connection) -> None:
    def end_with_the_door() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_the_door, daemon=True).start()
    try:
        door.send(job())
    except Exception as error:
        # Not every exception can be pickled. The note is shown by `--traceback`.
        failure = RuntimeError(str(error) or type(error).__name__)
        failure.add_note(traceback.format_exc())
        door.send(failure)
    os._exit(0)


def _run(role: Role, line: socket.socket, inherited: Sequence[Closable]) -> None:
    name = multiprocessing.current_process().name
    # Ctrl+C reaches every process of a terminal, and the door alone should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        # For `top` and `ps`.
        with suppress(OSError):
            Path("/proc/self/comm").write_text(f"oyclass-{name}")
    for each in inherited:
        each.close()
    try:
        role(line)
    except Exception:
        logger.exception("The %s process met a fault", name)
    finally:
        # A normal exit would wait for other threads, and the door would not know to restart it.
        os._exit(1)
