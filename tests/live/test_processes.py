"""`serve` runs a door process and child processes, and any of them may stall or die."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from http.client import HTTPResponse
from multiprocessing import Pipe
from threading import Event
from unittest.mock import Mock

import httpx
import psutil
import pytest
from django.conf import settings
from django.db import IntegrityError, OperationalError, connection
from django.test.utils import CaptureQueriesContext

from competitions.lessons.joining import open_lesson
from competitions.live import changes, desk, leaders, snapshot
from competitions.live.base_consumer import SPARE_SOCKETS
from competitions.live.protocol import SetLesson
from competitions.live.seat_upkeep import tend
from competitions.matches.ending import Ending
from competitions.matches.models import Entry
from games.views import Message
from oyclass.serving import handover
from oyclass.serving.child import MOST_ON_THE_WAY, Child
from tests.support.classroom import Classroom
from tests.support.school import pair_ids, put_on_tablets, start
from tests.support.server import ROOT, Server, clean_env, eventually, free_port


def kill(server, name):
    before = server.children()[name]
    os.kill(before, signal.SIGKILL)
    eventually(lambda: server.children().get(name, before) != before)


def test_moves_go_on_without_pages_or_jobs_and_each_process_comes_back(classroom):
    server = classroom.server
    first, second, _ = classroom.tablets(3)
    late = classroom.tablet()
    classroom.play()
    first.in_phase("play")
    for name in ("pages", "jobs"):
        os.kill(server.children()[name], signal.SIGSTOP)
    answer = first.answer()
    acknowledged = first.ask(answer, "kept")
    assert acknowledged["type"] == "ack"

    # This request is in progress when the processes are killed.
    names = {"type": "names", "pupils": classroom.pairs[3], "key": "names"}
    late.send(names)
    kill(server, "pages")
    kill(server, "jobs")
    eventually(lambda: late.ask(names)["type"] == "ack")
    assert late.wait("lesson")["seat"] == 3
    assert (first.closed, second.closed) == (False, False)

    kill(server, "play")
    eventually(lambda: first.closed)
    first.open()
    assert first.ask(answer, "kept") == acknowledged
    assert Entry.objects.filter(client_key__endswith=":kept").count() == 1
    assert httpx.get(f"{server.url}/healthz", trust_env=False).text == "ok\n"
    assert server.output.count("process ended (-9), and will restart") == 3


def test_a_child_that_is_slow_to_start_is_left_with_the_newest_link(monkeypatch):
    sent = []
    monkeypatch.setattr(handover, "send", lambda _line, _pid, *handed: sent.append(handed))
    child = Child("pages", print)
    with ExitStack() as held:
        child.line, theirs, old, new = map(held.enter_context, handover.pair() + handover.pair())
        child._process = psutil.Process()
        for _ in range(MOST_ON_THE_WAY):
            child.hand(handover.VISITOR, held.enter_context(socket.socket()))
        child.hand(handover.DESK, old)
        child.hand(handover.DESK, new)
        theirs.sendall(b"!" * MOST_ON_THE_WAY)
        child.listen()
        assert sent[MOST_ON_THE_WAY:] == [(handover.DESK, new)]
        assert old.fileno() == -1


_unlocked = Event()


def wait_for_the_lock():
    _unlocked.wait(30)


def leads(_session_key, _lesson_id):
    return not _unlocked.is_set(), False


def test_a_teacher_is_not_cut_off_while_other_lessons_wait_for_the_write_lock(monkeypatch):
    async def check():
        waiting = [asyncio.create_task(desk.ask(wait_for_the_lock)) for _ in range(10)]
        await asyncio.sleep(0)
        try:
            return await asyncio.wait_for(leaders.Leader("", 1).may_lead(), 10)
        finally:
            _unlocked.set()
            await asyncio.gather(*waiting)

    ours, theirs = Pipe()
    monkeypatch.setattr(leaders, "_look_up", leads)
    monkeypatch.setattr(desk, "_link", None)
    desk.serve(theirs)
    desk.use(ours, print)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, check()).result()


@pytest.mark.parametrize(
    ("error", "second"), [(IntegrityError, None), (OperationalError, Message("refused.not-saved"))]
)
def test_one_bad_change_fails_the_next_only_if_the_database_is_away(monkeypatch, error, second):
    monkeypatch.setattr(changes, "make", Mock(side_effect=[error, None]))
    asked = [(SetLesson("first"), None), (SetLesson("second"), None)]
    assert changes.make_each(1, asked, ()) == [Message("refused.not-saved"), second]


def status_of(visitor):
    with HTTPResponse(visitor) as answer:
        answer.begin()
        return answer.status, answer.read().decode()


def test_spawned_processes_with_room_for_few_sockets_refuse_the_rest_and_say_so(
    database_url, school_class, teacher
):
    command = [sys.executable, "-m", "tests.support.hobbled"]
    most = SPARE_SOCKETS + 3
    env = {"DATABASE_URL": database_url, "MOST_SOCKETS": str(most)}
    with Server(settings.DATA_DIR, env=env, command=command) as server, ExitStack() as held:
        ours = Classroom(server, school_class, teacher)
        held.callback(ours.close)
        first, second = ours.tablets(2)
        assert ours.tablet().wait("bye")["reason"] == "full"

        # Each connection sends half a request, in two pieces, so the play process keeps it open.
        for _ in range(most):
            last = held.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            last.sendall(b"GET /w")
            time.sleep(0.01)
            last.sendall(b"s/check/ HTTP/1.1\r\n")
        status, text = status_of(last)
        assert (status, "all the connections that it can take" in text) == (503, True)
        ours.play()
        first.in_phase("play")
        first.must(first.answer())
        second.close()
        assert f"can hold {most}" in server.output
    assert "Traceback" not in server.output, server.output


def test_a_second_server_on_one_folder_is_refused_and_the_first_stops_when_asked(run, tmp_path):
    (tmp_path / "data").mkdir()
    with Server(tmp_path / "data") as server:
        second = run("serve", "--host", "127.0.0.1", "--port", free_port())
        assert second.returncode == 1
        assert "already running on this data folder" in second.stderr
        children = server.children()
        assert children.keys() == {"play", "pages", "jobs"}
        server.process.terminate()
        assert server.process.wait(30) == 0
        assert not any(map(psutil.pid_exists, children.values()))

    command = [sys.executable, "-m", "tests.support.hobbled", "serve", "--host", "127.0.0.1"]
    env = clean_env() | {"OYCLASS_DATA_DIR": str(tmp_path / "data"), "STOPPED_EARLY": "1"}
    command += ["--port", str(free_port())]
    early = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, timeout=30)
    assert (early.returncode, early.stderr) == (0, b"")


def test_reading_a_lesson_changes_nothing_and_tending_it_seats_a_late_tablet(school_class, teacher):
    lesson, pairs = open_lesson(school_class, teacher), pair_ids(school_class)
    put_on_tablets(lesson, pairs[:2])
    start(lesson, "slap-match")
    ((late, _),) = put_on_tablets(lesson, pairs[2:3])
    with CaptureQueriesContext(connection) as reading:
        assert late.pk not in snapshot.read(lesson.pk).seats
    tend(lesson.pk, ())
    with CaptureQueriesContext(connection) as idle:
        tend(lesson.pk, ())
    assert {each["sql"].split()[0] for each in (*reading, *idle)} == {"SELECT"}
    assert snapshot.read(lesson.pk).seats[late.pk][1] == 2


@pytest.mark.parametrize("practice_open", [False, True])
def test_a_table_that_ends_leaves_the_snapshot_as_a_new_reading_would(
    school_class, teacher, practice_open
):
    lesson = open_lesson(school_class, teacher)
    put_on_tablets(lesson, pair_ids(school_class))
    tables = start(lesson, "slap-match", table_size=2)
    lesson.practice_open = lesson.paused = practice_open
    lesson.save()
    kept = snapshot.read(lesson.pk)
    for match in tables:
        Ending(match).write()
        kept, fresh = kept.after_finishing(match.pk), snapshot.read(lesson.pk)
        assert replace(kept, revision=fresh.revision) == fresh
    assert (len(tables), len(kept.free)) == (2, 4 * practice_open)
