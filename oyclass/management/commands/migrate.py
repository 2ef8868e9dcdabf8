"""Django's `migrate`, which here backs the data up first."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.core.management.commands.migrate import Command as Migrate

from competitions.backups.stored import keep_backup
from competitions.backups.versions import applied, create_tables, known, needs_migrating


class Command(Migrate):
    help = "Backs the data up, and then brings the database up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument(
            "--no-backup", action="store_false", dest="backup", help="upgrade without a backup"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if needs_migrating() and applied() and options["backup"] and not only_looking:
            try:
                path = keep_backup("before-upgrade")
            except OSError as error:
                raise CommandError(
                    f"the data could not be backed up ({error.strerror}), so it was not upgraded"
                ) from error
            self.stderr.write(f"Upgrading. The data as it was is in {path}.", str)
        if not (applied() or only_looking or options["app_label"] or options["fake"]):
            create_tables(known())
        super().handle(*args, **options)
