from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from competitions.management.base import Command as Base
from competitions.management.base import find_school, short_name
from competitions.roster.enrolling.enrol import carry_out, take_turn
from competitions.roster.enrolling.plan import Choices, Plan
from competitions.roster.importing.files import from_path
from competitions.roster.importing.reader import FIELDS, Roster, Unclear, read
from competitions.roster.importing.text import Unreadable
from competitions.roster.set_up import new_school


class Command(Base):
    help = "Adds pupils from a list, a workbook, a zip or a folder. Twice doubles nobody."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("action", choices=["import"])
        add("path", type=Path)
        add("--class", type=short_name, metavar="NAME", help="for pupils whose row names no class")
        add("--school", type=short_name, metavar="NAME")
        add("--columns", type=_columns, help="what each holds, such as family,given,,class")
        add("--org", default="", metavar="ID", help="from a district's files, only this school")
        add("--rename", action="store_true", help="use the file's spelling of known pupils' names")
        add("--remove-missing", action="store_true", help="unlisted pupils leave its classes")
        add("--dry-run", action="store_true", help="change nothing")
        add("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        path, dry = options["path"], options["dry_run"]
        try:
            roster = read(from_path(path), options["columns"], options["org"])
            if fallback := options["class"]:
                roster.pupils = [
                    replace(p, classes=p.classes or (fallback,)) for p in roster.pupils
                ]
            self.prepare_database()
            with transaction.atomic():
                school = find_school(options["school"]) or new_school(
                    options["school"] or "My school"
                )
                take_turn(school)
                plan = Plan(school, roster, Choices(options["rename"], options["remove_missing"]))
                created, classless = plan.created, plan.classless
                if not dry:
                    # It names the new teams.
                    with school.locale():
                        carry_out(plan, None)
                transaction.set_rollback(dry)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        except Unclear as error:
            raise CommandError(f"{path}: {error} (or give --columns)") from error
        except Unreadable as error:
            raise CommandError(f"{path}: {error}") from error

        if options["json"]:
            self.print_json(_report(roster, plan) | {"created": 0 if dry else created})
            return
        lines = [f"Skipped row {each.row}: {each.reason}" for each in roster.skipped] + roster.notes
        lines += [f"--org {key} is {name}" for key, name in roster.schools.items()]
        fate = "taken out" if options["remove_missing"] and not dry else "still in it"
        lines += [f"Not listed for {c.name}, and {fate}: {p.name}" for c, p in plan.missing]
        lines += [f"{len(roster.pupils)} pupils read, {created} {'would be ' * dry}added."]
        if classless:
            lines += [f"{classless} are in no class. Import again with --class NAME."]
        self.stdout.write("\n".join(lines))


def _columns(text: str) -> list[str]:
    kinds = [each.strip() for each in text.split(",")]
    if not set(kinds) <= {"", *FIELDS}:
        raise ArgumentTypeError(f"each must be empty, or one of {', '.join(FIELDS)}")
    return kinds


def _report(roster: Roster, plan: Plan) -> dict[str, object]:
    return {
        "pupils": [
            {"given": each.given, "family": each.family, "classes": each.classes}
            for each in roster.pupils
        ],
        "skipped": [asdict(each) for each in roster.skipped],
        "missing": [
            {"given": pupil.given, "family": pupil.family, "class": ours.name}
            for ours, pupil in plan.missing
        ],
        "notes": roster.notes,
    }
