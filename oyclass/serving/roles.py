"""What each of the door's children does.

Each imports only what it needs, and only once it has started: where children are spawned and not
forked, this module is imported before Django is set up.
"""

import os
import socket
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, cast

import django
from django.conf import settings

from competitions.laptop.message_files import Order
from oyclass.serving import handover


def prepare(chosen: Mapping[str, object], host: str, port: int, demo: bool) -> tuple[str, str]:
    """Runs once, before the children start."""
    _set_up(chosen)
    from oyclass.serving import preparing

    return preparing.prepare(host, port, demo)


def restore(chosen: Mapping[str, object], order: Order) -> None:
    """Runs while the children are stopped."""
    _set_up(chosen)
    from competitions.laptop.orders import carry_out

    carry_out(order)


def play(line: socket.socket, chosen: Mapping[str, object]) -> None:
    """Lessons' sockets, their tables, and the writing of moves."""
    _set_up(chosen)
    from competitions.live import desk, rooms
    from competitions.live.routing import sockets
    from oyclass.serving.hosting import Host, not_found

    host = Host(http=not_found, websocket=sockets)
    host.run(lambda: _take_sockets(line, host.adopt, lambda link: desk.use(link, rooms.hear)))


def pages(line: socket.socket, chosen: Mapping[str, object], demo: bool) -> None:
    """Every HTTP request, and the desk."""
    _set_up(chosen)
    from competitions.jobs.sending import send
    from competitions.live import desk
    from competitions.live.routing import deny
    from oyclass import asgi
    from oyclass.middleware import limit_body
    from oyclass.serving.hosting import Host
    from oyclass.serving.queueing import few_at_a_time

    import_module(settings.ROOT_URLCONF)
    if demo:
        send("fill_demo")
    host = Host(http=few_at_a_time(limit_body(asgi.pages)), websocket=deny)
    host.run(lambda: _take_sockets(line, host.adopt, desk.serve))


def jobs(line: socket.socket, chosen: Mapping[str, object]) -> None:
    """Celery's worker and beat, where there is no Redis. It also announces the server's name."""
    _set_up(chosen)
    from competitions.network.announcer import start_announcing
    from oyclass.celery import work_alone

    _take_sockets(line, socket.socket.close, Connection.close, start_announcing())
    work_alone()


def _set_up(chosen: Mapping[str, object]) -> None:
    """`chosen` has the settings that `serve` has worked out."""
    # HTTPS is the proxy's job. Twisted would still load pyOpenSSL if it could, at 6 MB a process.
    sys.modules.setdefault("OpenSSL", cast("Any", None))
    django.setup()
    for name, value in chosen.items():
        setattr(settings, name, value)
    from competitions.network.state import WithOwnName

    settings.ALLOWED_HOSTS = WithOwnName(settings.ALLOWED_HOSTS)


def _take_sockets(
    line: socket.socket,
    visit: Callable[[socket.socket], None],
    link: Callable[[Any], None],
    before_exit: Callable[[], None] = lambda: None,
) -> None:
    def take() -> None:
        try:
            for kind, given in handover.receive(line):
                if kind == handover.DESK:
                    link(Connection(given.detach()))
                else:
                    visit(given)
        finally:
            # The door has gone. All that was acknowledged is on the disk, so there is no tidying.
            before_exit()
            os._exit(1)

    Thread(target=take, name="door", daemon=True).start()
