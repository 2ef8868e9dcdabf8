from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from competitions.management.base import Command as Base
from competitions.management.base import find_school
from competitions.reports.exports import TABLES, write_csv
from competitions.reports.period import Period
from competitions.tournaments.ical import calendar_of, timed_rounds


class Command(Base):
    help = "Writes a school's or a class's record, or its tournaments' calendar, to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("format", choices=["csv", "ics"])
        parser.add_argument("--out", type=Path, required=True, metavar="FILE")
        parser.add_argument("--table", choices=TABLES, default="results")
        parser.add_argument("--class", metavar="NAME")
        parser.add_argument("--school", metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        self.prepare_database()
        school = find_school(options["school"])
        classes = list(school.classes.all()) if school else []
        if name := options["class"]:
            known = ", ".join(repr(each.name) for each in classes) or "none"
            classes = [each for each in classes if each.name.casefold() == name.casefold()]
            if not classes:
                raise CommandError(f"there is no class {name!r}; the classes are: {known}")
        path = options["out"]
        try:
            with path.open("w", encoding="utf-8", newline="") as out:
                if options["format"] == "ics":
                    rounds = timed_rounds(school, classes if name else None)
                    out.write(calendar_of(school.name if school else "", rounds).to_ical().decode())
                    written = f"{rounds.count()} events"
                else:
                    written = f"{write_csv(out, options['table'], map(Period, classes))} rows"
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        self.stdout.write(f"Wrote {written} to {path}.")
