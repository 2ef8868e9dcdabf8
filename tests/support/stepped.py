"""The `oyclass` command, with clocks that a test can step through a file that its processes share.

Importing this module replaces the clocks and loads the product, so only a server may import it.
"""

import gc
import mmap
import os
import time
from datetime import timedelta
from functools import partial
from importlib import import_module
from pathlib import Path

import django
from celery import Celery
from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.utils import timezone

from oyclass.call_stack import with_room
from oyclass.celery import app
from oyclass.cli import main
from oyclass.serving import roles
from oyclass.serving.door import Door

WALL, MONOTONIC = 0, 1
steps = [0.0, 0.0]


def replace_clocks():
    wall, monotonic, now = time.time, time.monotonic, timezone.now
    time.time = lambda: wall() + steps[WALL]
    time.monotonic = lambda: monotonic() + steps[MONOTONIC]
    timezone.now = lambda: now() + timedelta(seconds=steps[WALL])
    Celery.now = lambda app: timezone.now()


def load():
    """Imports all that forked servers can share. That leaves out Daphne, which opens
    an event loop.
    """
    gc.disable()
    django.setup()
    app.loader.import_default_modules()
    for module in (
        settings.ROOT_URLCONF,
        "competitions.live.routing",
        "oyclass.management.commands.serve",
        "oyclass.serving.preparing",
        "twisted.internet.asyncioreactor",
        "twisted.internet.endpoints",
        "twisted.web.http",
        "autobahn.twisted.websocket",
        "celery.worker.consumer",
        "kombu.transport.redis",
    ):
        import_module(module)
    gc.freeze()
    gc.enable()


def run(wall=0.0):
    global steps
    with Path(os.environ["STEPS_FILE"]).open("r+b") as file:
        steps = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
    steps[WALL] += wall
    if (settings.STATIC_ROOT / "staticfiles.json").exists():
        # All the tests' servers share this folder, so collect the static files only once.
        collectstatic.Command.handle = lambda command, **options: None
    if settings.REDIS_URL:
        # Run the jobs in this server even with Redis, so that they use the stepped clocks.
        start = Door.__init__
        jobs = {"jobs": partial(roles.jobs, chosen={})}
        Door.__init__ = lambda door, port, others, most: start(door, port, others | jobs, most)
    main()


replace_clocks()
with_room(load)()
if __name__ == "__main__":
    run()
