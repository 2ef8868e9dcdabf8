"""Files that must survive a power cut are flushed to disk. macOS's calls are faked."""

import errno
import os
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.db import connection

from competitions import disk
from competitions.backups import access_ledger
from competitions.jobs.files import whole_file
from competitions.live.transactions import Transactions
from competitions.privacy.ledger import ledger_path, write_down
from oyclass.data_folder import kept_secret

F_FULLFSYNC = 51
"""From macOS's <sys/fcntl.h>."""
DURABLE = {"synchronous": 2, "fullfsync": 1, "checkpoint_fullfsync": 1, "secure_delete": 1}


def pragmas(database):
    return {name: database.execute(f"PRAGMA {name}").fetchone()[0] for name in DURABLE}


@pytest.fixture
def mac(monkeypatch):
    """Fakes macOS. `full` and `plain` list each file's `stat` at every F_FULLFSYNC and `fsync`."""
    mac = SimpleNamespace(full=[], plain=[], error=None)

    def fcntl(number, command):
        assert command == F_FULLFSYNC
        if mac.error:
            raise OSError(mac.error, os.strerror(mac.error))
        mac.full.append(os.fstat(number))

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    calls = SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=F_FULLFSYNC)
    monkeypatch.setattr(disk, "fcntl", calls, raising=False)
    monkeypatch.setattr(os, "fsync", lambda number: mac.plain.append(os.fstat(number)))
    return mac


def is_whole_and_then_named(flushes, path):
    file, *folder = flushes
    whole = os.path.samestat(file, path.stat()) and file.st_size == path.stat().st_size > 0
    # Windows cannot open a folder, even while it imitates a Mac.
    named = os.name == "nt" or os.path.samestat(*folder, path.parent.stat())
    return whole and named


@pytest.mark.only_on("sqlite")
def test_the_database_is_flushed_fully_by_pages_and_by_the_writer_of_moves(transactional_db):
    connection.close()
    connection.ensure_connection()
    assert pragmas(connection.connection) == DURABLE
    with Transactions().atomic():
        assert pragmas(connection.connection) == DURABLE
    connection.close()


def test_the_access_ledger_is_too():
    with access_ledger._locked() as ledger, closing(sqlite3.connect(":memory:")) as usual:
        assert pragmas(ledger) == DURABLE != pragmas(usual)


def a_backup(folder):
    with whole_file(folder / "backup.zip") as out:
        out.write(b"new")
    return folder / "backup.zip"


def an_erasure(_folder):
    write_down([uuid4()])
    return ledger_path()


def a_secret(folder):
    kept_secret(folder / "key", 48)
    return folder / "key"


@pytest.mark.parametrize("write", [a_backup, an_erasure, a_secret])
def test_a_mac_empties_the_drives_cache_for_a_file_and_its_name(mac, write, tmp_path):
    assert is_whole_and_then_named(mac.full, write(tmp_path))


def test_a_share_that_cannot_do_that_gets_a_plain_flush(mac, tmp_path):
    mac.error = errno.ENOTSUP
    assert is_whole_and_then_named(mac.plain, a_backup(tmp_path))


def test_a_failing_drive_fails_the_backup_and_keeps_the_old_one(mac, tmp_path):
    mac.error = errno.EIO
    (tmp_path / "backup.zip").write_bytes(b"old")
    with pytest.raises(OSError, match=os.strerror(errno.EIO)):
        a_backup(tmp_path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
