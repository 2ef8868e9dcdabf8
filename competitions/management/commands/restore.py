"""`oyclass restore`: replaces the data with a backup's."""

from argparse import ArgumentParser
from pathlib import Path
from shlex import quote
from typing import Any

from django.core.management import CommandError

from competitions.backups.keeping_access import locked_out
from competitions.backups.restoring import restore
from competitions.management.base import Command as Base


class Command(Base):
    help = "Replaces all the data with a backup's, and keeps the old. Stop the server first."
    details = """\
On a new computer, first copy erased-pupils.txt and access-ledger.sqlite3 into
the data folder. --json prints made_at, erased (pupils erased again),
locked_out (schools left with no administrator) and replaced (where the old
data was put).
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            manifest, old, erased = restore(options["file"])
        except OSError as error:
            raise CommandError(f"{error.filename or options['file']}: {error.strerror}") from error
        lines = [f"Restored the data as it was at {manifest.made_at:%Y-%m-%d %H:%M} UTC."]
        if erased:
            lines.append(f"Pupils who had been erased since then, and have been again: {erased}.")
        if old:
            lines.append(f"What was here before is in {old}.")
        lines.append(
            "Closed accounts, passwords, cards and links are as this data folder last knew them. "
            "Staff who joined after the backup must be invited again."
        )
        schools = [each.name for each in locked_out()]
        lines += [
            f"{name} has no administrator. Invite one with: oyclass school invite {quote(name)}"
            for name in schools
        ]
        report = {"made_at": manifest.made_at.isoformat(), "erased": erased, "locked_out": schools}
        self.answer(options, report | {"replaced": old and str(old)}, "\n".join(lines))
