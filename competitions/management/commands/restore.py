from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from competitions.backups.restoring import restore
from competitions.management.base import Command as Base


class Command(Base):
    help = "Replaces all the data with a backup's, and keeps the old. Stop the server first."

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
        report = {"made_at": manifest.made_at.isoformat(), "erased": erased}
        self.answer(options, report | {"replaced": old and str(old)}, "\n".join(lines))
