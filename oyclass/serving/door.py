"""Takes each connection, and gives it to the process that should have it: play, or pages.

No byte passes through here, so it costs a move nothing. It also starts a child again when one
ends. It has no threads, which is what makes it safe to fork.
"""

import logging
import selectors
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from oyclass.serving import handover
from oyclass.serving.child import Child, Closable, Role

logger = logging.getLogger(__name__)

FOR_PLAY = b"GET /ws/"
SILENT_SECONDS = 10
"""A connection that is silent this long goes to pages. Browsers open some ahead of need."""
POLL_SECONDS = 0.05
IDLE_SECONDS = 0.25
"""The longest that the door takes to notice that it should stop."""
ORDER_SECONDS = 1
"""How often the door looks for a page's order to stop or restore."""

T = TypeVar("T")


class Door:
    def __init__(self, listener: socket.socket, roles: Mapping[str, Role], most: int) -> None:
        """`most` is how many sockets one process can hold."""
        listener.setblocking(False)
        self._listener, self._most = listener, most
        self._children = {name: Child(name, role) for name, role in roles.items()}
        self._selector = selectors.DefaultSelector()
        self._selector.register(listener, selectors.EVENT_READ)
        self._undecided: dict[socket.socket, float] = {}
        """Connections not yet given to a child, oldest first, with when each came."""
        self._partly_read: set[socket.socket] = set()
        """Connections that have sent only the start of `FOR_PLAY`.

        They are polled, not selected.
        """
        self._stopping = False

    def stop(self) -> None:
        """For a signal handler.

        It sets a flag, since Python ignores an exception raised during a fork.
        """
        self._stopping = True

    def run(self, read_order: Callable[[], T | None] = lambda: None) -> T | None:
        """Serves until `stop` is called or there is an order, which it returns.

        The port stays open.
        """
        order, look_at = None, 0.0
        try:
            while not self._stopping:
                self._start_children()
                self._step()
                if (now := time.monotonic()) >= look_at:
                    if order:
                        return order
                    # Obey an order at the next look, so that its page has time to load.
                    order, look_at = read_order(), now + ORDER_SECONDS
            return None
        finally:
            for child in self._children.values():
                child.end()
            for each in self._own():
                if each is not self._listener:
                    each.close()

    def _start_children(self) -> None:
        now, children = time.monotonic(), self._children
        due = [each for each in children.values() if not each.line and each.may_start_at <= now]
        for child in due:
            self._selector.register(child.start(self._own()), selectors.EVENT_READ, child)
        play, pages = children["play"], children["pages"]
        if play.line and pages.line and (play in due or pages in due):
            for child, end in zip((play, pages), handover.pair(), strict=True):
                child.hand(handover.DESK, end)

    def _own(self) -> list[Closable]:
        """The door's own sockets. A forked child must close its copies, or they would stay open."""
        children = self._children.values()
        lines = [each.line for each in children if each.line]
        waiting = [given for each in children for _kind, given in each.waiting]
        return [self._selector, self._listener, *self._undecided, *lines, *waiting]

    def _step(self) -> None:
        ready = self._selector.select(POLL_SECONDS if self._partly_read else IDLE_SECONDS)
        if self._stopping:
            # The children may have had the same signal, and their ending is then no fault.
            return
        for key, _events in ready:
            if isinstance(child := key.data, Child):
                if not child.listen():
                    self._selector.unregister(key.fileobj)
                    code = child.end()
                    logger.error("The %s process ended (%s), and will restart", child.name, code)
            elif key.fileobj is self._listener:
                self._accept()
            else:
                self._look_at(key.data)
        for visitor in tuple(self._partly_read):
            self._look_at(visitor)
        too_early = time.monotonic() - SILENT_SECONDS
        for visitor, came in tuple(self._undecided.items()):
            if came > too_early and len(self._undecided) < self._most // 3:
                break
            self._give(visitor, "pages")

    def _accept(self) -> None:
        try:
            visitor, _address = self._listener.accept()
        except (BlockingIOError, ConnectionError):
            return
        except OSError as error:
            logger.warning("A connection could not be taken: %s", error.strerror)
            time.sleep(POLL_SECONDS)
            return
        visitor.setblocking(False)
        self._undecided[visitor] = time.monotonic()
        self._selector.register(visitor, selectors.EVENT_READ, visitor)

    def _look_at(self, visitor: socket.socket) -> None:
        start = b""
        with suppress(OSError):
            start = visitor.recv(len(FOR_PLAY), socket.MSG_PEEK)
        if start == FOR_PLAY:
            self._give(visitor, "play")
        elif not (start and FOR_PLAY.startswith(start)):
            self._give(visitor, "pages")
        elif visitor not in self._partly_read:
            # Peeking leaves the bytes unread, so the selector would report it as ready for ever.
            self._selector.unregister(visitor)
            self._partly_read.add(visitor)

    def _give(self, visitor: socket.socket, name: str) -> None:
        del self._undecided[visitor]
        if visitor in self._partly_read:
            self._partly_read.remove(visitor)
        else:
            self._selector.unregister(visitor)
        if len(self._children[name].waiting) < self._most // 3:
            self._children[name].hand(handover.VISITOR, visitor)
        else:
            handover.turn_away(visitor, self._most)
