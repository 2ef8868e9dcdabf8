"""The Celery app, its worker and its beat. With no Redis, `serve` runs both in one process."""

import os
import sys
from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from typing import Any

from celery import Celery, bootsteps
from celery.beat import Scheduler, Service

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oyclass.settings")
# Django's checks would load every view, at each start of the worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("oyclass")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["competitions"])
app.set_default()

_NICENESS = {"contests": 3, "draws": 3, "long": 10}
"""These queues give way to play. A draw gives way less, since children are waiting for it."""
_SWITCH_SECONDS = 0.0002

Threads = dict[str, Callable[[], object]]
"""By thread name, the function that it runs."""


def work() -> None:
    """Consumes every queue. It never returns."""
    _run(_consumers())


def beat() -> None:
    """Runs the schedule, sending each task once at the start. It needs no schedule file."""
    # Django is not yet set up when this module is imported.
    from competitions.jobs.sending import send

    for name, entry in app.conf.beat_schedule.items():
        send(name, *entry["args"])
    Service(app, scheduler_cls=_SleepingScheduler).start()


def work_alone() -> None:
    """The worker and the beat in one process, for a server with no Redis. It never returns."""
    _run(_consumers() | {"beat": beat})


def embed() -> None:
    """The same, in the background of a process that has other things to do."""
    Thread(target=work_alone, name="celery", daemon=True).start()


class _SleepingScheduler(Scheduler):
    """Celery's scheduler wakes 10 ms before each task is due, and spins. This one only sleeps."""

    def adjust(self, n: Any, drift: float = 0) -> Any:
        return n


class _OneQueue(bootsteps.StartStopStep):
    """Limits a consumer to one queue. Celery's own setting for that applies to the whole app."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def __init__(self, parent: Any, only_queue: str = "", **kwargs: Any) -> None:
        super().__init__(parent, **kwargs)
        self.queue, self.enabled = only_queue, bool(only_queue)

    def start(self, parent: Any) -> None:
        for other in app.conf.task_queues.keys() - {self.queue}:
            parent.task_consumer.cancel_by_queue(other)


app.steps["consumer"].add(_OneQueue)


def _consumers() -> Threads:
    """A thread for each queue, which does one task at a time. Windows has no pool of processes."""
    from competitions.jobs.sending import send

    # A task that holds the database's write lock releases the GIL at every query. It must not wait
    # the usual 5 ms for another thread, such as an export's, to give it back.
    sys.setswitchinterval(_SWITCH_SECONDS)
    worker = partial(
        app.WorkController,
        pool="solo",
        concurrency=1,
        use_eventloop=False,  # Celery has only one for the whole process.
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
    threads: Threads = {
        queue: partial(_consume, queue, worker(only_queue=queue)) for queue in app.conf.task_queues
    }
    # Sweep at once, for whatever the last worker left undone.
    send("run_jobs")
    return threads


def _consume(queue: str, worker: Any) -> None:
    if queue in _NICENESS:
        _lower_priority(_NICENESS[queue])
    worker.start()


def _lower_priority(niceness: int) -> None:
    """Lowers this thread's priority. On macOS it lowers the whole process's."""
    if sys.platform == "win32":
        import ctypes

        this_thread, below_normal = ctypes.c_void_p(-2), -1
        ctypes.windll.kernel32.SetThreadPriority(this_thread, below_normal)
    else:
        os.nice(max(0, niceness - os.nice(0)))


def _run(threads: Threads) -> None:
    """Runs the threads, and raises when any ends, so that this process is restarted."""
    ended = Event()

    def run(target: Callable[[], object]) -> None:
        try:
            target()
        finally:
            ended.set()

    for name, target in threads.items():
        Thread(target=run, args=[target], name=f"celery-{name}", daemon=True).start()
    # On Windows, Ctrl+C does not interrupt a wait.
    while not ended.wait(2):
        pass
    raise RuntimeError("a part of the worker has stopped")
