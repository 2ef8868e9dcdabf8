"""The real worker, on the folder of queues or on Redis, with tasks sent from this process."""

import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import reverse

from competitions.exports import making
from competitions.jobs.models import Job
from competitions.jobs.pulse import has_pulse
from competitions.jobs.running import queue, start_what_waits
from competitions.jobs.sending import celery_app, send
from oyclass import broker
from tests.support.office import body, rows
from tests.support.record import attempt, record
from tests.support.school import pair_ids
from tests.support.server import ROOT, clean_env, eventually

WORKER = """
import sys, django
from competitions import disk
from oyclass.celery import work
django.setup()
django.conf.settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
if "held" in sys.argv:
    disk._flush = lambda file: (print("held up", flush=True), input())
work()
"""


@pytest.fixture
def worker(database_url, tmp_path):
    """Runs a worker with no beat, so it sweeps only at its start. Yields a reader of its output."""
    ours = {"OYCLASS_DATA_DIR": str(settings.DATA_DIR), "REDIS_URL": settings.REDIS_URL}
    env, log = clean_env() | ours | {"DATABASE_URL": database_url}, tmp_path / "output"

    @contextmanager
    def running(*flags):
        command = [sys.executable, "-c", WORKER, *flags]
        with log.open("w") as out:
            files = {"stdin": subprocess.PIPE, "stdout": out, "stderr": out}
            with subprocess.Popen(command, env=env, cwd=ROOT, **files) as process:
                try:
                    yield log.read_text
                finally:
                    process.kill()
        assert "Traceback" not in log.read_text()

    return running


@pytest.fixture
def queues(settings, tmp_path, monkeypatch):
    """Makes Celery use an empty folder as its broker, even if Redis is available."""
    settings.DATA_DIR = tmp_path
    app = celery_app()
    connect = partial(app.connection_for_write, "folder://localhost/", transport=broker.Transport)
    monkeypatch.setattr(app, "connection_for_write", connect)
    return tmp_path / "queues"


def test_a_held_up_export_delays_nothing_else_and_survives_a_kill(
    worker, school_class, teacher, signed_in, settings, monkeypatch
):
    record(school_class, pair_ids(school_class)[:2], (1, 2), [attempt(0)])
    teacher.email, settings.MAIL_URL = "teacher@school.example", "smtp://mail.example"
    teacher.save()
    monkeypatch.setattr(making, "SMALL", 0)
    pulse, export = settings.DATA_DIR / "worker-pulse", Job.objects.filter(kind="export")
    pulse.unlink(missing_ok=True)
    with worker("held") as output:
        eventually(has_pulse, 60)
        page = signed_in.post("/exports/", {"format": "attempts", "of": "all"}).url
        eventually(lambda: "held up" in output())
        signed_in.post("/forgotten/", {"username": teacher.username})
        eventually(Job.objects.filter(kind="mail", status="done").exists)
        assert output().count("To: teacher@school.example") == 1
        pulse.unlink()
        send("run_jobs")
        eventually(has_pulse)
        # A job that is only slow is not taken from its worker.
        start_what_waits()
        assert export.values_list("status", "tries").get() == ("running", 1)
    with worker() as output:
        eventually(export.filter(status="done", tries=2).exists, 60)
        assert "To:" not in output()
    given = [row["given"] for row in rows(body(signed_in.get(page + "file/")))]
    assert given == ["Given000", "Given001"]


def test_a_task_is_sent_only_on_commit_and_waits_in_its_queue_once(transactional_db, queues):
    with transaction.atomic():
        queue(Job.objects.create(kind=Job.Kind.MAIL))
        transaction.set_rollback(True)
    with transaction.atomic():
        queue(Job.objects.create(kind=Job.Kind.BACKUP))
        assert not queues.exists()
    start_what_waits()
    assert [each.parent.name for each in queues.glob("*/*")] == ["long"]


def test_a_message_that_cannot_be_read_is_dropped_and_logged(queues, caplog):
    send("mail_job", 7)
    (file,) = queues.glob("mail/*")
    file.write_text("")
    with celery_app().connection_for_write() as connection:
        assert connection.default_channel.basic_get("mail") is None
    assert (file.exists(), "could not be read" in caplog.text) == (False, True)


@pytest.mark.parametrize("down", ["folder", "redis"])
def test_a_broker_that_is_down_fails_no_request_and_loses_no_job(
    transactional_db, office, queues, down, monkeypatch, caplog
):
    app = celery_app()
    # `silent` accepts a connection and never answers.
    with monkeypatch.context() as broken, socket.create_server(("127.0.0.1", 0)) as silent:
        queues.write_text("not a folder")
        if down == "redis":
            url = f"redis://127.0.0.1:{silent.getsockname()[1]}"
            connect = partial(type(app).connection_for_write, app, url, transport="redis")
            broken.setattr(app, "connection_for_write", connect)
        assert office.post(reverse("backups")).status_code == 302
    assert "backup_job could not be sent" in caplog.text
    queues.unlink()
    start_what_waits()
    assert len(list(queues.glob("long/*"))) == 1
