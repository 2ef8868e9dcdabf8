"""The `oyclass` command, with clocks that a test can step by writing a line to its input."""

import gc
import sys
import time
from datetime import timedelta
from threading import Thread

import django
from celery import Celery
from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.utils import timezone

from oyclass.celery import app, embed
from oyclass.cli import main

steps = {"wall": 0.0, "monotonic": 0.0}


def listen():
    for line in sys.stdin:
        clock, seconds = line.split()
        steps[clock] += float(seconds)
        print("stepped", flush=True)


if __name__ == "__main__":
    wall, monotonic, now = time.time, time.monotonic, timezone.now
    time.time = lambda: wall() + steps["wall"]
    time.monotonic = lambda: monotonic() + steps["monotonic"]
    timezone.now = lambda: now() + timedelta(seconds=steps["wall"])
    Celery.now = lambda app: timezone.now()
    gc.disable()
    django.setup()
    if (settings.STATIC_ROOT / "staticfiles.json").exists():
        # A hundred servers share this folder, and the files are the same for them all.
        collectstatic.Command.handle = lambda command, **options: None
    if settings.REDIS_URL:
        # The jobs have to run on the same clocks, so they stay in this process.
        app.loader.import_default_modules()
        embed()
    gc.enable()
    Thread(target=listen, daemon=True).start()
    main()
