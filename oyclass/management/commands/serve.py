"""`oyclass serve`: prepares the data, runs the door, and restores a backup if a page asks."""

import ctypes
import gc
import platform
import secrets
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import connection

from competitions.backups.in_use import serving_alone, using_the_data
from competitions.laptop.message_files import ORDER, RUNNING, USUAL_PORT, Order, Running
from competitions.management.base import Command as Base
from competitions.management.base import whole_number
from oyclass.serving import roles, second_start
from oyclass.serving.browser import open_when_ready
from oyclass.serving.child import Role, run_aside
from oyclass.serving.door import Door
from oyclass.serving.ports import EVERY_ADDRESS, first_free, listen, own_address

MOST_SOCKETS_ON_WINDOWS = 500
"""Windows' `select()` takes 512 sockets, and ends the process when it is given more."""
SPARE_FILES = 100
_CHOSEN = (
    *("LISTENS_EVERYWHERE", "MOST_SOCKETS", "MISSED_PORT"),
    *("LAPTOP_RUN", "LAPTOP_ADDRESS", "LAPTOP_FLAGS", "LAPTOP_FOLLOWS"),
)
"""The settings that are worked out here, and that spawned children must be told."""


class Command(Base):
    help = "Migrates the database, starts everything, and prints the address for tablets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=EVERY_ADDRESS, help="default: every address")
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000)
        parser.add_argument("--demo", action="store_true", help="add a made-up school")
        parser.add_argument("--open", action="store_true", help="also open the browser")
        parser.add_argument(
            "--any-port", action="store_true", help="keep to one port, or the next if it is taken"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host, port, alone = options["host"], options["port"], connection.vendor == "sqlite"
        with ExitStack() as held:
            if alone and options["open"]:
                if running := second_start.serve_or_find(held):
                    return second_start.show(running)
            elif alone:
                held.enter_context(serving_alone())
            if alone:
                # Clear the files that a killed server left, and our own on exit.
                for note in (RUNNING, ORDER):
                    note.clear()
                    held.callback(note.clear)
            if options["any_port"]:
                port = self._usual_port_or_next(host, port)
            listen(host, port).close()
            return self._serve(host, port, options)

    def _usual_port_or_next(self, host: str, wanted: int) -> int:
        """Printed cards have the port on them, so the first that is ever used stays the usual."""
        usual = USUAL_PORT.read()
        port = first_free(host, usual or wanted)
        if usual is None:
            USUAL_PORT.write(port)
        elif port != usual:
            settings.MISSED_PORT = usual
            self.stderr.write(f"Port {usual} is taken, so printed cards will not work for now.")
        return port

    def _serve(self, host: str, port: int, options: dict[str, Any]) -> None:
        settings.LISTENS_EVERYWHERE = host == EVERY_ADDRESS
        settings.MOST_SOCKETS = _most_sockets()
        settings.LAPTOP_ADDRESS = address = own_address(host, port)
        settings.LAPTOP_FLAGS = ["--host", host, "--port", str(port)]
        settings.LAPTOP_FOLLOWS = options["any_port"]
        demo, opens = options["demo"], options["open"]
        with ExitStack() as held:
            listener = None
            while True:
                settings.LAPTOP_RUN = secrets.token_hex(16) if _is_a_laptop(host) else ""
                chosen = {name: getattr(settings, name) for name in _CHOSEN}
                with using_the_data():
                    greeting, path = run_aside(partial(roles.prepare, chosen, host, port, demo))
                    # Listen only after migrating, so that a proxy is refused meanwhile and tries
                    # another server. The port stays open during a restore, so browsers wait.
                    listener = listener or held.enter_context(listen(host, port))
                    if connection.vendor == "sqlite":
                        RUNNING.write(Running(address, sys.prefix, demo))
                    if opens:
                        open_when_ready(address + path)
                    order = self._until_stopped(listener, chosen, demo, greeting)
                if not (order and order.backup):
                    return
                self.stdout.write("Restoring a backup...")
                self.stdout.flush()
                run_aside(partial(roles.restore, chosen, order))
                ORDER.clear()
                opens = False

    def _until_stopped(
        self, listener: socket.socket, chosen: dict[str, Any], demo: bool, greeting: str
    ) -> Order | None:
        """Runs the door. Returns the order from a page that stopped it, or None after a signal."""
        children: dict[str, Role] = {
            "pages": partial(roles.pages, chosen=chosen, demo=demo),
            "play": partial(roles.play, chosen=chosen),
        }
        if not settings.REDIS_URL:
            children["jobs"] = partial(roles.jobs, chosen=chosen)
        _spare_memory()
        door = Door(listener, children, settings.MOST_SOCKETS)
        numbers = (signal.SIGINT, signal.SIGTERM)
        before = {number: signal.signal(number, lambda *_: door.stop()) for number in numbers}
        self.stdout.write(greeting)
        self.stdout.flush()
        order = door.run(ORDER.read if settings.LAPTOP_RUN else lambda: None)
        if order and order.backup:
            for number, handler in before.items():
                signal.signal(number, handler)
        return order


def _is_a_laptop(host: str) -> bool:
    """Whether this one command is the whole install, and `localhost` reaches it."""
    big = connection.vendor != "sqlite" or settings.REDIS_URL or settings.BEHIND_PROXY
    secure = settings.TABLET_URL.startswith("https:")
    return not (big or secure) and host in (EVERY_ADDRESS, "::", "localhost", "127.0.0.1", "::1")


def _spare_memory() -> None:
    """Two memory settings that forked children inherit."""
    # Garbage collection writes to each object that it visits, which would unshare forked pages.
    gc.freeze()
    # glibc gives each thread a heap of its own, which gains nothing while threads take turns.
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        m_arena_max = -8
        ctypes.CDLL(None).mallopt(m_arena_max, 1)


def _most_sockets() -> int:
    """How many sockets one process can hold.

    Except on Windows, it first raises the open-file limit.
    """
    if sys.platform == "win32":
        return MOST_SOCKETS_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet refuses more than 10,240.
    wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0] - SPARE_FILES
