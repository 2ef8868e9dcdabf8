"""Writes a release's backup, and what it holds, for every later release to be tested against.

uv run python -m tests.tools.release_backup [--version N] [--force]
"""

import json
import os
from argparse import ArgumentParser
from pathlib import Path

import django
from django.core.management import call_command
from django.test.utils import setup_test_environment

RELEASED = Path(__file__).parents[1] / "backups/released"


def main():
    parser = ArgumentParser(prog="release_backup", description=__doc__.splitlines()[0])
    parser.add_argument("--version", type=int, default=1, metavar="N")
    parser.add_argument("--force", action="store_true", help="replace one that is not released yet")
    options = parser.parse_args()
    backup = RELEASED / f"version-{options.version}.zip"
    expected = backup.with_suffix(".json")
    if (backup.exists() or expected.exists()) and not options.force:
        parser.exit(1, f"{backup.stem} exists. If it has not been released, add --force.\n")

    _start_on_an_empty_database()
    from competitions.backups.archive import write_backup
    from tests.support.released import facts, fill_school

    fill_school()
    found = facts()
    RELEASED.mkdir(exist_ok=True)
    tables = write_backup(backup).tables
    expected.write_text(_a_row_a_line(found), "utf-8")
    empty = [name for name, table in tables.items() if not table.rows]
    print(f"Wrote {backup} ({backup.stat().st_size // 1000} KB) and {expected.name}.")
    print(f"Tables with no rows, of {len(tables)}: {', '.join(empty) or 'none'}.")


def _start_on_an_empty_database():
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    call_command("migrate", verbosity=0)


def _a_row_a_line(found):
    def lines(rows):
        return ",\n".join(f"    {json.dumps(row, ensure_ascii=False)}" for row in rows)

    parts = (f'  "{name}": [\n{lines(rows)}\n  ]' for name, rows in found.items())
    return "{\n" + ",\n".join(parts) + "\n}\n"


if __name__ == "__main__":
    main()
