"""What the commands share."""

import json
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from competitions.roster.models import School


class Command(BaseCommand):
    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--no-color", "--force-color"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # This makes a mistake in the arguments one line, rather than a page of usage.
        parser.called_from_command_line = False
        return parser

    def prepare_database(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)

    def print_json(self, data: object) -> None:
        self.stdout.write(json.dumps(data))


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
