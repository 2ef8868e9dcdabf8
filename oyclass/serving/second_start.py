"""`serve --open` while the server is running: a second double-click only opens the browser."""

import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

from django.core.management import CommandError
from django.db import connection

from competitions.backups.in_use import Busy, serving_alone, using_the_data
from competitions.laptop.message_files import RUNNING, Running
from competitions.laptop.password_reset import path_asked_for
from oyclass.serving.browser import open_when_ready

ANOTHER_VERSION = """\
a different version is still running. In the browser, choose School, This computer, Stop oyclass, \
and then start this one again. / Todavía está en marcha otra versión. En el navegador, elige \
Escuela, Esta computadora, Detener oyclass, y vuelve a iniciar esta."""


def serve_or_find(held: ExitStack) -> Running | None:
    """Takes the lock that lets this process serve, or waits until the one that has it is up."""
    while True:
        try:
            held.enter_context(serving_alone())
        except Busy:
            if running := RUNNING.read():
                return running
            time.sleep(0.2)
        else:
            return None


def show(running: Running) -> None:
    same = running.program == sys.prefix
    path = path_asked_for() or "/"
    # The database may be another version's, or about to be replaced by a restore.
    if same:
        with suppress(Busy), using_the_data(), closing(connection):
            path = first_path(running.demo)
    link = running.address + path
    print(f"oyclass is already running. Opening {link}", flush=True)
    # Wait for the browser's process: this window closes when we end, and might kill it.
    with suppress(subprocess.TimeoutExpired):
        open_when_ready(link).wait(30)
    if not same:
        raise CommandError(ANOTHER_VERSION)


def first_path(demo: bool) -> str:
    """The page to open the browser at."""
    from django.urls import reverse

    from competitions.roster.set_up import needs_set_up, set_up_token

    if needs_set_up() and not demo:
        return reverse("set-up", args=[set_up_token()])
    return path_asked_for() or "/"
