"""The Celery app, and the worker and beat that `serve` runs inside its own process."""

import os
from threading import Thread

from celery import Celery
from celery.beat import Scheduler, Service

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oyclass.settings")

app = Celery("oyclass")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["competitions"])
app.set_default()


def embed() -> None:
    """The broker is in memory, so the schedule needs no file and every job runs once at start."""
    worker = app.WorkController(pool="solo", without_mingle=True, without_gossip=True)
    beat = Service(app, scheduler_cls=Scheduler)
    for name, run in (("worker", worker.start), ("beat", beat.start)):
        Thread(target=run, name=f"celery-{name}", daemon=True).start()
    for entry in app.conf.beat_schedule.values():
        app.send_task(entry["task"])
