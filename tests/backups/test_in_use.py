"""The locks that keep a restore and a server apart, between real processes."""

import errno
import multiprocessing
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from unittest.mock import patch

import pytest
from django.core.management import CommandError

from competitions.backups.in_use import (
    Busy,
    replacing_the_data,
    serving_alone,
    starting_up,
    using_the_data,
)
from competitions.scratch import scratch_folder
from oyclass.serving.child import START_METHOD


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path


@contextmanager
def version_1_using(folder):
    with closing(sqlite3.connect(folder / "in-use.lock", timeout=0, isolation_level=None)) as lock:
        lock.executescript("BEGIN; SELECT * FROM sqlite_master")
        yield


@contextmanager
def version_1_replacing(folder):
    with closing(sqlite3.connect(folder / "in-use.lock", timeout=0, isolation_level=None)) as lock:
        lock.executescript("BEGIN EXCLUSIVE")
        yield


def hold(lock, folder, line):
    from django.conf import settings

    settings.DATA_DIR = folder
    try:
        with lock(folder) if lock in (version_1_using, version_1_replacing) else lock():
            line.send("held")
            line.recv()
    except (Busy, sqlite3.OperationalError):
        line.send("busy")


@contextmanager
def another_process(lock, folder, method="spawn"):
    """Has another process try for the lock, and yields whether it got it. Kills it afterwards."""
    context = multiprocessing.get_context(method)
    ours, theirs = context.Pipe()
    process = context.Process(target=hold, args=(lock, folder, theirs))
    process.start()
    theirs.close()
    try:
        yield ours.recv()
    finally:
        process.kill()
        process.join()


@pytest.mark.parametrize("server", [using_the_data, version_1_using])
def test_servers_share_the_data_and_a_restore_waits_until_they_are_killed(server, folder):
    with another_process(server, folder) as answer:
        assert answer == "held"
        with using_the_data():
            pass
        with pytest.raises(Busy, match="stop it first"), replacing_the_data():
            pass
    with replacing_the_data(), another_process(server, folder) as answer:
        assert answer == "busy"


def test_version_1s_restore_and_this_server_keep_each_other_out(folder):
    with another_process(version_1_replacing, folder) as answer:
        assert answer == "held"
        with pytest.raises(Busy, match="being restored"), using_the_data():
            pass
    with using_the_data(), another_process(version_1_replacing, folder) as answer:
        assert answer == "busy"


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({START_METHOD, "spawn"}))
def test_a_child_that_outlives_its_server_does_not_keep_the_servers_locks(method, folder):
    with ExitStack() as children:
        with serving_alone(), using_the_data():
            assert children.enter_context(another_process(starting_up, folder, method)) == "held"
        with serving_alone(), replacing_the_data():
            pass


def test_a_drive_with_no_hard_links_works_unless_it_is_open_to_all_and_then_is_named(folder):
    with patch("os.link", side_effect=OSError(errno.EPERM, "Operation not permitted")):
        folder.chmod(0o700)
        with serving_alone(), using_the_data(), starting_up(), scratch_folder():
            pass
        folder.chmod(0o777)
        with pytest.raises(CommandError, match="FAT or exFAT"), using_the_data():
            pass


def test_a_lock_file_that_cannot_be_opened_is_named(folder):
    (folder / "in-use.lock").mkdir()
    with pytest.raises(CommandError, match=r"in-use\.lock") as refusal, using_the_data():
        pass
    assert not isinstance(refusal.value, Busy)
