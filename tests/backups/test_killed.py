"""A process killed while writing leaves no file of pupils' data behind for long."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from django.conf import settings
from django.db import connection

from competitions.backups.archive import write_backup
from competitions.jobs.files import whole_file
from competitions.jobs.running import expire_jobs
from competitions.privacy.erasure import erase, honour_ledger
from competitions.roster.models import Pupil
from tests.support.office import pupils_of
from tests.support.record import record
from tests.support.school import pair_ids
from tests.support.server import ROOT, clean_env

NAME = "Quillfeather"
STOPPING = """
import os, sys, django
from importlib import import_module
os.environ["DJANGO_SETTINGS_MODULE"] = "oyclass.settings"
django.setup()
module, function = sys.argv[1].rsplit(".", 1)
setattr(import_module(module), function, lambda *_: (print("here", flush=True), input()))
django.core.management.execute_from_command_line(["oyclass", *sys.argv[2:]])
"""


@contextmanager
def killed_at(function, database_url, *command):
    """Runs a real command until it reaches `function`, and kills it when the `with` block ends."""
    env = clean_env() | {"OYCLASS_DATA_DIR": str(settings.DATA_DIR), "DATABASE_URL": database_url}
    arguments = [sys.executable, "-c", STOPPING, function, *map(str, command)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(arguments, env=env, cwd=ROOT, text=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "here\n"
            yield
        finally:
            process.kill()
    assert process.returncode == -signal.SIGKILL


def files_naming_them():
    files = (each for each in settings.DATA_DIR.rglob("*") if each.is_file())
    # Closing the database's own files here would drop SQLite's locks, so grep reads them.
    found = subprocess.run(["grep", "-l", NAME, *files], capture_output=True, text=True)
    return found.stdout.split()


def drafts():
    return list(settings.DATA_DIR.rglob("*.part*"))


@pytest.fixture
def child(transactional_db, school_class):
    Pupil.objects.filter(pk=pupils_of(school_class)[0].pk).update(family=NAME)
    return pupils_of(school_class)[0]


def test_a_killed_restore_leaves_no_name_once_the_child_is_erased(
    child, administrator, database_url, tmp_path
):
    write_backup(backup := tmp_path / "backup.zip")
    with killed_at("competitions.backups.restoring.honour_ledger", database_url, "restore", backup):
        pass
    # PostgreSQL restores in a transaction, and writes no file.
    is_left = any(each.endswith(".part-wal") for each in files_naming_them())
    assert is_left == (connection.vendor == "sqlite")
    erase(child, administrator)
    assert (files_naming_them(), drafts()) == ([], [])


def test_a_killed_export_is_deleted_and_a_running_one_is_not(
    child, school_class, office, administrator, database_url
):
    record(school_class, pair_ids(school_class)[:2], (1, 2))
    assert office.post("/exports/", {"format": "results", "of": "all"}).status_code == 302
    child.school.jobs.update(status="waiting")
    with killed_at("competitions.disk._flush", database_url, "work"):
        honour_ledger()
        assert len(drafts()) == 1
    assert str(drafts()[0]) in files_naming_them()
    erase(child, administrator)
    assert (files_naming_them(), drafts()) == ([], [])


def test_a_killed_backup_is_deleted_by_the_next_file_written_beside_it(
    child, database_url, tmp_path
):
    (tmp_path / "film.part").touch()
    with killed_at("competitions.disk._flush", database_url, "backup", tmp_path / "first.zip"):
        pass
    assert len(list(tmp_path.glob(".*.part"))) == 1
    with whole_file(tmp_path / "second.csv"):
        pass
    assert sorted(each.name for each in tmp_path.iterdir()) == ["film.part", "second.csv"]


@pytest.mark.parametrize("tidy", [honour_ledger, expire_jobs])
def test_a_killed_workbooks_rows_are_deleted_and_a_running_ones_are_not(
    child, school_class, database_url, tmp_path, tidy
):
    record(school_class, pair_ids(school_class)[:2], (1, 2))
    command = ("export", "xlsx", "--out", tmp_path / "book.xlsx")
    # When `os.utime` is reached, every sheet has been written to a temporary file.
    with killed_at("os.utime", database_url, *command):
        tidy()
        assert any("/scratch/" in each for each in files_naming_them())
    tidy()
    assert list(settings.DATA_DIR.glob("scratch/*")) == []
