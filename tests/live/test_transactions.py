"""The writer's transactions, on a thread of their own as in the server."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from django.db import IntegrityError, connection

from competitions.lessons.joining import open_lesson
from competitions.live import database, transactions
from competitions.matches.log import LogContext, Logged, prepare
from competitions.matches.models import Entry, Match
from games.inputs import Tick


@pytest.fixture
def write(transactional_db, school_class, teacher):
    """Yields a function that commits log entries with these sequence numbers, each prepared
    separately.
    """
    lesson = open_lesson(school_class, teacher)
    blank = {"options": {}, "seating": {}, "table": 1, "rules_version": 1}
    ledger = LogContext.of(Match.objects.create(lesson=lesson, game="slap-match", **blank))
    with ThreadPoolExecutor(1) as thread:
        ours = thread.submit(transactions.Transactions).result()

        def write(*places):
            pages = [prepare(ledger, [Logged(seq, Tick(0), ())], None) for seq in places]
            thread.submit(ours.write_moves, pages).result()

        yield write
        thread.submit(lambda: connection.close()).result()


def logged():
    return list(Entry.objects.order_by("seq").values_list("seq", flat=True))


def test_a_clash_stores_none_of_its_group_and_the_next_is_stored(write):
    write(1)
    with pytest.raises(IntegrityError):
        write(2, 1)
    write(3)
    assert logged() == [1, 3]


@pytest.mark.only_on("sqlite")
def test_moves_wait_in_short_steps_while_another_process_has_the_lock(write, monkeypatch):
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        if len(waits) == 3:
            other.rollback()

    clock = SimpleNamespace(sleep=sleep, monotonic=transactions.time.monotonic)
    monkeypatch.setattr(transactions, "time", clock)
    name = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(name, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        write(1)
    assert (waits, logged()) == ([0.001] * 3, [1])


@pytest.mark.only_on("sqlite")
def test_on_a_slow_disk_the_writer_leaves_other_processes_a_gap(monkeypatch):
    now, gaps, commits, jobs = [1.0], [], [0.01, 0.2], SimpleQueue()

    def commit(group, run):
        now[0] += commits.pop(0)
        jobs.put(group)

    clock = SimpleNamespace(perf_counter=lambda: now[0], sleep=gaps.append)
    for name, value in {"time": clock, "_commit": commit, "_jobs": jobs}.items():
        monkeypatch.setattr(database, name, value)
    jobs.put([(print, None)])
    # The third commit finds the list empty, which is the only way out of the loop.
    with pytest.raises(IndexError):
        database._write_for_ever()
    assert gaps == pytest.approx([0.005, 0.02])
