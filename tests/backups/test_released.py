"""Every release's backup restores with this program, and says what it said then."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db import connection

from competitions.roster.models import Pupil, Staff
from tests.support.released import PASSWORD, facts
from tests.support.server import ROOT
from tests.tools.release_backup import RELEASED

BACKUPS = sorted(RELEASED.glob("*.zip"))


def records(table, columns):
    """A later release may have added columns."""
    header, *rows = table
    return [{name: row[header.index(name)] for name in columns} for row in rows]


def schema():
    with connection.cursor() as cursor:
        look = connection.introspection
        return {
            table: (
                sorted(
                    (each.name, each.type_code, each.internal_size, each.null_ok)
                    for each in look.get_table_description(cursor, table)
                ),
                sorted(
                    str(sorted(e.items())) for e in look.get_constraints(cursor, table).values()
                ),
            )
            for table in look.table_names(cursor)
        }


@pytest.fixture
def restore(database_url, run, tmp_path):
    """Into the test's own database, with the real command."""

    def into_ours(backup):
        sqlite = connection.vendor == "sqlite"
        done = run("restore", backup, **({} if sqlite else {"DATABASE_URL": database_url}))
        assert done.returncode == 0, done.stderr
        if sqlite:
            # A restore replaces the file, which this process has open.
            with closing(sqlite3.connect(tmp_path / "data/oyclass.sqlite3")) as restored:
                restored.backup(connection.connection)

    return into_ours


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda each: each.stem)
def test_it_restores_to_the_same_pupils_results_and_reports(backup, restore, clock):
    clock.go(days=800)
    migrated = schema()
    restore(backup)
    assert schema() == migrated
    found = facts()
    for name, table in json.loads(backup.with_suffix(".json").read_text("utf-8")).items():
        assert len(table) > 1
        assert records(found[name], table[0]) == records(table, table[0]), name
    head = Staff.objects.get(role=Staff.Role.ADMINISTRATOR)
    assert head.check_password(PASSWORD)
    last = Pupil.objects.latest("pk").pk
    assert Pupil.objects.create(school=head.school, given="New").pk > last


def test_the_tool_leaves_a_released_backup_alone():
    before = (RELEASED / "version-1.zip").read_bytes()
    command = [sys.executable, "-m", "tests.tools.release_backup"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "--force" in done.stderr) == (1, True)
    assert (RELEASED / "version-1.zip").read_bytes() == before
