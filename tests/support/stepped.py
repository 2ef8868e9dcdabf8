"""The `oyclass` command, with clocks that a test can step by writing a line to its input.

Importing this replaces the clocks and loads the product, so only a server may do it.
"""

import gc
import sys
import time
from datetime import timedelta
from importlib import import_module
from threading import Thread

import django
from celery import Celery
from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.utils import timezone

from oyclass.celery import app, embed
from oyclass.cli import main

steps = {"wall": 0.0, "monotonic": 0.0}


def replace_clocks():
    wall, monotonic, now = time.time, time.monotonic, timezone.now
    time.time = lambda: wall() + steps["wall"]
    time.monotonic = lambda: monotonic() + steps["monotonic"]
    timezone.now = lambda: now() + timedelta(seconds=steps["wall"])
    Celery.now = lambda app: timezone.now()


def load():
    """Whatever can be shared by forking. That leaves out Daphne, which opens an event loop."""
    gc.disable()
    django.setup()
    app.loader.import_default_modules()
    for module in (
        settings.ROOT_URLCONF,
        "competitions.live.routing",
        "oyclass.management.commands.serve",
        "celery.worker.consumer",
        "kombu.transport.redis",
        "twisted.internet.asyncioreactor",
        "twisted.internet.endpoints",
        "twisted.web.http",
        "autobahn.twisted.websocket",
    ):
        import_module(module)
    gc.freeze()
    gc.enable()


def listen():
    for line in sys.stdin:
        clock, seconds = line.split()
        steps[clock] += float(seconds)
        print("stepped", flush=True)


def run():
    if (settings.STATIC_ROOT / "staticfiles.json").exists():
        # A hundred servers share this folder, and the files are the same for them all.
        collectstatic.Command.handle = lambda command, **options: None
    if settings.REDIS_URL:
        # The jobs have to run on the same clocks, so they stay in this process.
        embed()
    Thread(target=listen, daemon=True).start()
    main()


replace_clocks()
load()
if __name__ == "__main__":
    run()
