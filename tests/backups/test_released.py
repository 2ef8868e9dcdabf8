"""Every release's backup restores with this program, and says what it said then.

`released/` holds a backup from each release, with a JSON file of what it held.
`tests/tools/release_backup.py` adds one.
"""

import json
import subprocess
import sys

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from competitions.backups.versions import known, nodes_for
from competitions.matches.models import Match
from competitions.roster.models import Pupil, Staff
from tests.support.released import PASSWORD, assert_same_facts, facts, restore_into_ours
from tests.support.server import ROOT
from tests.tools.release_backup import RELEASED

BACKUPS = sorted(RELEASED.glob("*.zip"))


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


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda each: each.stem)
def test_it_restores_to_the_same_pupils_results_and_reports(
    backup, run, database_url, tmp_path, clock
):
    clock.go(days=800)
    migrated = schema()
    restore_into_ours(backup, run, database_url, tmp_path)
    assert schema() == migrated
    assert_same_facts(facts(), json.loads(backup.with_suffix(".json").read_text("utf-8")))
    head = Staff.objects.get(role=Staff.Role.ADMINISTRATOR)
    assert head.check_password(PASSWORD)
    matches = Match.objects.select_related("lesson")
    assert {(each.typed_in, each.school_id) for each in matches} == {
        (typed_in, head.school_id) for typed_in in (False, True)
    }
    for each in matches:
        assert each.typed_in == (each.ended_by == "typed")
        # A child's own practice or test has a class and no lesson.
        if each.lesson or each.typed_in:
            assert each.school_class_id == (each.lesson and each.lesson.school_class_id)
        else:
            assert each.school_class_id
    last = Pupil.objects.latest("pk").pk
    assert Pupil.objects.create(school=head.school, given="New").pk > last


def test_a_new_database_runs_each_migration_once_in_whatever_order_they_are_named(db):
    executor, names = MigrationExecutor(connection), sorted(known())
    plan = executor.migration_plan(nodes_for(executor.loader, names[::-1]), clean_start=True)
    assert [(each.name, back) for each, back in plan] == [(name, False) for name in names]


def test_the_tool_leaves_a_released_backup_alone():
    before = (RELEASED / "version-1.zip").read_bytes()
    command = [sys.executable, "-m", "tests.tools.release_backup"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "--force" in done.stderr) == (1, True)
    assert (RELEASED / "version-1.zip").read_bytes() == before
