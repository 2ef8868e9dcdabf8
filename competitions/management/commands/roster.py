from argparse import ArgumentParser
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from competitions.management.base import Command as Base
from competitions.management.base import find_school
from competitions.roster.importing.enrol import classes_named, enrol
from competitions.roster.importing.reader import read
from competitions.roster.importing.text import LARGEST_FILE_BYTES, Unreadable, decode
from competitions.roster.models import School
from competitions.roster.models.classes import LONGEST_NAME
from competitions.roster.set_up import add_school_year


class Command(Base):
    help = "Adds pupils from a plain table or a list of names. Importing twice doubles nobody."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["import"])
        parser.add_argument("path", type=Path)
        parser.add_argument("--class", metavar="NAME", help="for pupils whose row names no class")
        parser.add_argument("--school", metavar="NAME")
        parser.add_argument("--dry-run", action="store_true", help="change nothing")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        path, fallback = options["path"], " ".join((options["class"] or "").split())
        if max(len(fallback), len(options["school"] or "")) > LONGEST_NAME:
            raise CommandError(f"a name may have at most {LONGEST_NAME} letters")
        try:
            with path.open("rb") as file:
                roster = read(decode(file.read(LARGEST_FILE_BYTES + 1)))
            listed = [
                replace(pupil, classes=pupil.classes or (fallback,)) if fallback else pupil
                for pupil in roster.pupils
            ]
            self.prepare_database()
            with transaction.atomic():
                school = find_school(options["school"]) or _first_school(options["school"])
                new = len(enrol(school, listed, classes_named(school, listed)).pupils)
                transaction.set_rollback(options["dry_run"])
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        except Unreadable as error:
            raise CommandError(f"{path}: {error}") from error

        if options["json"]:
            self.print_json(
                {
                    "pupils": [
                        {"given": pupil.given, "family": pupil.family, "classes": pupil.classes}
                        for pupil in listed
                    ],
                    "skipped": [asdict(each) for each in roster.skipped],
                    "created": 0 if options["dry_run"] else new,
                }
            )
            return
        for each in roster.skipped:
            self.stdout.write(f"Skipped row {each.row}: {each.reason}")
        verb = "would be added" if options["dry_run"] else "added"
        self.stdout.write(f"{len(listed)} pupils read, {new} {verb}.")
        if classless := sum(not pupil.classes for pupil in listed):
            self.stdout.write(f"{classless} are in no class. Import again with --class NAME.")


def _first_school(name: str | None) -> School:
    school = School.objects.create(name=name or "My school")
    add_school_year(school)
    return school
