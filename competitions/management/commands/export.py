"""`oyclass export`: writes an export or the calendar to a file."""

from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError

from competitions.exports.datasets import DATASETS
from competitions.exports.kinds import EXPORT_KINDS
from competitions.exports.making import log
from competitions.exports.scope import ExportScope
from competitions.jobs.files import whole_file
from competitions.management.base import Command as Base
from competitions.management.base import find_school, named, refuse_own_files
from competitions.plans.calendar import planned_in
from competitions.roster.models import Act, School
from competitions.tournaments.ical import calendar_file, timed_rounds


class Command(Base):
    help = "Writes a school's, a class's or a tournament's record, or the calendar, to a file."
    details = """\
A file that is already there is replaced once the new one is whole. ics is the
calendar of tournaments and planned lessons. --json prints file, rows and
warnings.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        tables = [*DATASETS, "contests"]
        kinds = ["csv", *(each for each in EXPORT_KINDS if each not in tables), "ics"]
        parser.add_argument("format", choices=kinds)
        parser.add_argument("--out", type=Path, required=True, metavar="FILE")
        parser.add_argument("--table", choices=tables, default="results", help="for csv")
        parser.add_argument("--class", metavar="NAME")
        parser.add_argument("--tournament", metavar="NAME")
        parser.add_argument("--from", type=_day, metavar="YYYY-MM-DD")
        parser.add_argument("--to", type=_day, metavar="YYYY-MM-DD")
        parser.add_argument("--school", metavar="NAME")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        self.prepare_database()
        scope, path = _scope(options), options["out"]
        kind = options["table"] if options["format"] == "csv" else options["format"]
        try:
            with whole_file(refuse_own_files(path)) as out:
                if kind == "ics":
                    rows = _write_calendar(out, scope, narrowed=bool(options["class"]))
                else:
                    rows = EXPORT_KINDS[kind].write(out, scope, lambda share: None)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        warnings = []
        if kind != "ics" and scope.classes:
            log(scope.school, Act.EXPORTED, kind, scope)
            warnings = list(EXPORT_KINDS[kind].warnings(scope))
        report = {"file": str(path), "rows": rows, "warnings": warnings}
        written = f"Wrote {rows} {'events' if kind == 'ics' else 'rows'} to {path}."
        self.answer(options, report, "\n".join([written, *warnings]))


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("must be a day such as 2027-03-31") from None


def _scope(options: dict[str, Any]) -> ExportScope:
    """What the flags select. On an empty install that is nothing, and the file has no rows."""
    school, first, last = find_school(options["school"]), options["from"], options["to"]
    if first and last and first > last:
        raise CommandError("--to is before --from")
    classes, tournament = list(school.classes.all()) if school else [], None
    if name := options["tournament"]:
        held = school.tournaments.order_by("pk") if school else ()
        # A name that is used every year means the latest.
        tournament = named("tournament", name, [(each, each.title) for each in held])[-1]
        classes = list(tournament.classes.all())
    if name := options["class"]:
        classes = named("class", name, [(each, each.name) for each in classes])
    return ExportScope(school or School(), classes, tournament, first, last)


def _write_calendar(out: IO[bytes], scope: ExportScope, narrowed: bool) -> int:
    school = scope.school if scope.school.pk else None
    rounds = timed_rounds(school, scope.classes if narrowed else None)
    lessons = planned_in(scope.classes)
    lessons = lessons.filter(day__range=(scope.first or date.min, scope.last or date.max))
    if scope.tournament:
        rounds, lessons = rounds.filter(tournament=scope.tournament), lessons.none()
    with scope.school.locale():
        days = {"starts_at__date__gte": scope.first, "starts_at__date__lte": scope.last}
        rounds = rounds.filter(**{test: day for test, day in days.items() if day})
        out.write(calendar_file(scope.school.name, rounds, lessons))
        return rounds.count() + lessons.count()
