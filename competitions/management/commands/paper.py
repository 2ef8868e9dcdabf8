"""`oyclass paper`: prints a form of England's tables check."""

import secrets
from argparse import ArgumentParser
from typing import Any

from competitions.management.base import Command as Base
from games.tables_form import numbered_form


class Command(Base):
    help = "Makes one form of England's multiplication tables check."
    details = """\
The code on a printed form is its seed. --json prints {"questions": [[7, 8],
...]}.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paper", choices=("tables-check",))
        parser.add_argument("--seed", help="the same seed gives the same form; default: a new one")
        parser.add_argument("--answers", action="store_true", help="fill them in, as a key")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        seed = secrets.token_hex(4) if options["seed"] is None else options["seed"]
        questions = numbered_form(seed)
        lines = [
            f"{number:2}. {a:2} x {b:2} = {a * b if options['answers'] else '____'}"
            for number, (a, b) in enumerate(questions, 1)
        ]
        self.answer(options, {"questions": questions}, "\n".join([f"Form {seed}", *lines]))
