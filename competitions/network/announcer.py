"""Keeps the name announced while the address, the network and the name itself change.

A name is never given up for another, since cards are printed with it. If two computers have the
same one, as after a backup is restored beside its source, one stays silent until the other goes.
"""

import logging
import random
import time
from collections.abc import Callable
from threading import Event, Thread
from typing import TYPE_CHECKING

from django.db import DatabaseError, connection
from msgspec.structs import replace

from competitions.network.interfaces import usable_addresses
from competitions.network.naming import stored_name
from competitions.network.state import State, Status, read_state, write_state

if TYPE_CHECKING:
    from competitions.network.responder import Responder

logger = logging.getLogger(__name__)

LOOK_SECONDS = 3.0
ASK_SECONDS = 30.0
"""How often to check for a clash. The laptop may be on another network with the same address."""
PROBE_SECONDS = 0.6
"""The gap between the three probes before announcing. A responder may delay its answer a second."""
RETRY_SECONDS = (5.0, 15.0)
"""A random wait, so that two computers which have both fallen silent do not try together."""
SLEPT_SECONDS = 10.0
GOODBYE_SECONDS = 1.0


class Announcer:
    def __init__(self, state: State) -> None:
        self._state = state
        self._responder: Responder | None = None
        self._due_at = 0.0
        """When to ask again if the name is announced, and else when to try again."""
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="announcer", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(GOODBYE_SECONDS)

    def _run(self) -> None:
        slept = False
        while not self._stopping.is_set():
            try:
                self.look(slept)
            except Exception:
                logger.exception("The name on the network could not be kept up")
            # Only the wall clock runs during a sleep on every system.
            before = time.time()
            self._stopping.wait(LOOK_SECONDS)
            slept = time.time() - before > LOOK_SECONDS + SLEPT_SECONDS
        self.withdraw()

    def look(self, slept: bool = False) -> None:
        """Does whatever is due. Sockets may be dead after a sleep, so they are made afresh."""
        was = self._state
        label, is_on = self._chosen()
        addresses = tuple(each for each in usable_addresses() if was.only_address in ("", each))
        wanted = replace(was, label=label, addresses=addresses, rival="")
        if not (is_on and addresses):
            self._fall_silent(wanted, "no-network" if is_on else "off")
        elif slept or (label, addresses) != (was.label, was.addresses):
            self._claim(wanted)
        elif self._responder:
            self._watch(wanted, self._responder)
        elif was.status not in ("clash", "failed") or time.monotonic() >= self._due_at:
            self._claim(wanted)

    def withdraw(self) -> None:
        responder, self._responder = self._responder, None
        if responder:
            responder.close()

    def _chosen(self) -> tuple[str, bool]:
        try:
            row = stored_name()
        except DatabaseError as error:
            logger.warning("The name could not be read, so it stays as it was: %s", error)
            return self._state.label, self._state.status != "off"
        finally:
            connection.close_if_unusable_or_obsolete()
        return row.label, row.is_on

    def _claim(self, wanted: State) -> None:
        from competitions.network.responder import Responder

        self.withdraw()
        try:
            self._responder = responder = Responder(wanted.label, wanted.addresses, wanted.port)
            for _ in range(3):
                responder.ask()
                if self._stopping.wait(PROBE_SECONDS):
                    return
            if self._gives_way(wanted, responder):
                return
            responder.announce()
        except OSError as error:
            self._fall_silent(wanted, "failed", str(error))
            return
        # Multicast comes back to its sender, unless this computer has refused to send it.
        if responder.heard():
            self._due_at = time.monotonic() + ASK_SECONDS
            self._record(replace(wanted, status="announced"))
        else:
            self._fall_silent(wanted, "failed", "this computer does not let it send multicast")

    def _watch(self, wanted: State, responder: "Responder") -> None:
        if self._gives_way(wanted, responder):
            return
        if time.monotonic() >= self._due_at:
            self._due_at = time.monotonic() + ASK_SECONDS
            responder.ask()
        self._record(replace(wanted, status="announced"))

    def _gives_way(self, wanted: State, responder: "Responder") -> bool:
        rival = min(responder.heard() - set(wanted.addresses), default="")
        if rival:
            self._fall_silent(replace(wanted, rival=rival), "clash", f"{rival} has that name")
        return bool(rival)

    def _fall_silent(self, wanted: State, status: Status, why: str = "") -> None:
        self.withdraw()
        self._due_at = time.monotonic() + random.uniform(*RETRY_SECONDS)
        if status not in (self._state.status, "off"):
            why = why or "this computer is on no network that tablets could use"
            logger.warning("%s is not announced: %s", wanted.name, why)
        self._record(replace(wanted, status=status))

    def _record(self, state: State) -> None:
        if state != self._state:
            write_state(state)
            self._state = state


def start_announcing() -> Callable[[], None]:
    """Starts the announcer's thread, if this server has a name.

    Returns a function that stops it.
    """
    state = read_state()
    if state is None:
        return lambda: None
    announcer = Announcer(state)
    announcer.start()
    return announcer.stop
