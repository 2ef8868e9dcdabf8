"""What the commands share."""

import json
import sys
from argparse import ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.management.base import DjangoHelpFormatter

from competitions.backups.access_ledger import ACCESS_LEDGER
from competitions.backups.versions import needs_migrating
from competitions.roster.models import School
from competitions.roster.models.classes import LONGEST_NAME

T = TypeVar("T")


class _HelpFormatter(RawDescriptionHelpFormatter, DjangoHelpFormatter):
    """Keeps the line breaks in a command's `details`."""


class Command(BaseCommand):
    details = ""
    """What `--help` prints after the flags. The manual relies on it for input and output."""
    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--no-color", "--force-color"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        kwargs |= {"epilog": self.details, "formatter_class": _HelpFormatter}
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # This makes a mistake in the arguments one line, rather than a page of usage.
        parser.called_from_command_line = False
        return parser

    def prepare_database(self) -> None:
        if needs_migrating():
            call_command("migrate", interactive=False, verbosity=0)

    def answer(self, options: dict[str, Any], data: object, text: str) -> None:
        self.stdout.write(json.dumps(data) if options["json"] else text)

    def print_json(self, data: object) -> None:
        self.stdout.write(json.dumps(data))


def json_lines(shape: Any, longest: int) -> Iterator[tuple[int, Any]]:
    """Each line of standard input that is not blank, decoded to that type, with its number."""
    lines = iter(lambda: sys.stdin.buffer.readline(longest + 1), b"")
    for number, line in enumerate(lines, 1):
        if len(line) > longest:
            raise CommandError(f"line {number} is longer than {longest} bytes")
        if text := line.removeprefix(b"\xef\xbb\xbf").strip():
            try:
                yield number, msgspec.json.decode(text, type=shape)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise CommandError(f"line {number}: {error}") from error


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 19 and low <= int(text) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return parse


def find_school(name: str | None) -> School | None:
    """None on an empty install. The demo school is passed over when there is a real one."""
    schools = list(School.objects.all())
    if name:
        found = [school for school in schools if school.name.casefold() == name.casefold()]
    else:
        found = [school for school in schools if not school.is_demo] or schools
    if schools and len(found) != 1:
        names = ", ".join(repr(school.name) for school in schools)
        raise CommandError(f"choose one school with --school: {names}")
    return found[0] if found else None


def refuse_own_files(path: Path) -> Path:
    """Refuses a path that would overwrite the database, the secret key or a ledger."""
    own = ("oyclass.sqlite3", "secret-key", "erased-pupils.txt", ACCESS_LEDGER)
    if path.resolve().parent == settings.DATA_DIR and path.name.startswith(own):
        raise CommandError(f"{path} is one of the server's own files; choose another name")
    return path


def short_name(text: str) -> str:
    if len(name := " ".join(text.split())) > LONGEST_NAME:
        raise ArgumentTypeError(f"a name may have at most {LONGEST_NAME} letters")
    return name


def named(kind: str, name: str, among: Sequence[tuple[T, str]]) -> list[T]:
    if found := [each for each, title in among if title.casefold() == name.casefold()]:
        return found
    known = ", ".join(repr(title) for _each, title in among[:50]) or "none"
    raise CommandError(f"there is no {kind} {name!r}; choose from: {known}")
