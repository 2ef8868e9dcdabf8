"""`oyclass backup`: writes a backup file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from competitions.backups.archive import write_backup
from competitions.management.base import Command as Base
from competitions.management.base import refuse_own_files


class Command(Base):
    help = "Writes a copy of all the data to one file. The server may be running."
    details = """\
The file is not encrypted. One that is already there is replaced once the new
one is whole. --json prints file and rows.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        self.prepare_database()
        path = options["file"]
        try:
            manifest = write_backup(refuse_own_files(path))
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        rows = sum(each.rows for each in manifest.tables.values())
        empty = (
            "" if rows else f" There is no school in {settings.DATA_DIR}: is that the right folder?"
        )
        self.answer(
            options, {"file": str(path), "rows": rows}, f"Wrote {rows} rows to {path}.{empty}"
        )
