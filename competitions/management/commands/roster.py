"""`oyclass roster import`: imports pupils, with flags in place of the preview's choices."""

import shlex
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from competitions.enrolling.enrol import carry_out, take_turn
from competitions.enrolling.matching import Doubt, Trust
from competitions.enrolling.plan import Choices, ImportPlan
from competitions.enrolling.without_preview import (
    NoSuchClass,
    disagreements,
    name_in,
    report,
    with_classes,
)
from competitions.management.base import Command as Base
from competitions.management.base import find_school, short_name
from competitions.roster.models import School
from competitions.roster.set_up import new_school
from competitions.roster_files.files import from_path
from competitions.roster_files.reader import FIELDS, Roster, Unclear, read
from competitions.roster_files.text import Unreadable, WrongEncoding
from competitions.saving.locks import SchoolBusy, school_lock

_ENCODING_HINT = "Give it as --encoding, such as cp1250 or mac-roman."


class Command(Base):
    help = "Adds pupils from a list, a workbook, a zip or a folder. Twice doubles nobody."
    details = """\
It stops where an id and a name disagree, unless it is given --trust.
--remove-missing implies --move, unless it is given --no-move. On an empty
install it creates the school, which the set-up link then takes over. --json
prints pupils, skipped, created, missing, moved and notes.
"""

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
        add("--move", action=BooleanOptionalAction, help="take movers out of their old class")
        add("--leave-others", action="store_true", help="movers leave classes that are not listed")
        add("--trust", choices=list(map(str, Trust)), default="", help="where the two disagree")
        add("--encoding", default="", metavar="NAME", help="such as cp1250 or mac-roman")
        add("--split", action="append", default=[], metavar="CLASS", help="make one for each year")
        add("--mixed", action="append", default=[], metavar="CLASS", help="keep its years together")
        add("--dry-run", action="store_true", help="change nothing")
        add("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        path, dry = options["path"], options["dry_run"]
        hint = ""
        try:
            tables = from_path(path, options["encoding"])
            if any(each.assumed for each in tables):
                hint = f" {_ENCODING_HINT}"
            roster = read(tables, options["columns"], options["org"])
            if hint:
                roster.notes[0] += hint
            self.prepare_database()
            found = find_school(options["school"])
            with school_lock(found.pk) if found else nullcontext(), transaction.atomic():
                school = find_school(options["school"]) or new_school(
                    options["school"] or "My school"
                )
                take_turn(school)
                roster = _with_classes(roster, school, options)
                flags = ("rename", "remove_missing", "move", "leave_others", "trust")
                plan = ImportPlan(
                    school, roster, Choices(**{each: options[each] for each in flags})
                )
                if plan.unanswered:
                    raise CommandError(f"{path}: {_refusal(plan.unanswered)}")
                created, classless = plan.created, plan.classless
                told, changes = report(roster, plan), _changes(plan, dry)
                if not dry:
                    # New teams are named in the school's language.
                    with school.locale():
                        carry_out(plan, None)
                transaction.set_rollback(dry)
        except SchoolBusy as error:
            raise CommandError("Another change to the school is still going. Try again.") from error
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        except WrongEncoding as error:
            raise CommandError(f"{path}: {error} {_ENCODING_HINT}") from error
        except Unclear as error:
            raise CommandError(f"{path}: {error}{hint} (or give --columns)") from error
        except Unreadable as error:
            raise CommandError(f"{path}: {error}{hint}") from error

        if options["json"]:
            self.print_json(told | {"created": 0 if dry else created})
            return
        lines = [f"Skipped row {each.row}: {each.reason}" for each in roster.skipped] + roster.notes
        lines += [f"--org {key} is {name}" for key, name in roster.schools.items()]
        lines += [
            *changes,
            f"{len(roster.pupils)} pupils read, {created} {'would be ' * dry}added.",
        ]
        if classless:
            lines += [f"{classless} are in no class. Import again with --class NAME."]
        self.stdout.write("\n".join(lines))


def _with_classes(roster: Roster, school: School, options: dict[str, Any]) -> Roster:
    """As --split, --mixed and --class say, with a note on each class of several years."""
    answers = dict.fromkeys(options["split"], True) | dict.fromkeys(options["mixed"], False)
    try:
        roster = with_classes(roster, school, answers, options["class"])
    except NoSuchClass as error:
        raise CommandError(str(error)) from error
    for each in (each for each in roster.mixed if each.name not in answers):
        taken, flag = ("one class in each", "--mixed") if each.split else ("one class", "--split")
        roster.notes.append(
            f"Class {each.name} has several years ({', '.join(each.years)}) and was read as "
            f"{taken}. If that is wrong, give {flag} {shlex.quote(each.name)}."
        )
    return roster


def _refusal(doubts: list[Doubt]) -> str:
    advice = "Give --trust ids or --trust names, or answer for each under School, People, Import."
    return f"{disagreements(doubts)} {advice}"


def _changes(plan: ImportPlan, dry: bool) -> list[str]:
    """What happens to the pupils whom the school already has."""

    def fate(chosen: bool, flag: str) -> str:
        if chosen:
            return "would be taken out" if dry else "taken out"
        return f"still in it without {flag}"

    choices = plan.choices
    gone = "taken out" if choices.remove_missing and not dry else "still in it"
    moved, other = fate(choices.moves, "--move"), fate(choices.leave_others, "--leave-others")
    return [
        *(f"Not listed for {c.name}, and {gone}: {p.name}" for c, p in plan.missing),
        *(
            f"Moved to {', '.join(to)} from {c.name}, and {moved}: {p.name}"
            for c, p, to in plan.moved
        ),
        *(f"Also in {', '.join(theirs)}, and {other}: {p.name}" for p, theirs in plan.doubled_up),
        *(
            f"Listed as {name_in(line.listed)}: {line.pupil.name}"
            for line in plan.named_otherwise
            if line.pupil
        ),
    ]


def _columns(text: str) -> list[str]:
    kinds = [each.strip() for each in text.split(",")]
    if not set(kinds) <= {"", *FIELDS}:
        raise ArgumentTypeError(f"each must be empty, or one of {', '.join(FIELDS)}")
    return kinds
