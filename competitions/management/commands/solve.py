import sys
from argparse import ArgumentParser
from fractions import Fraction
from typing import Annotated, Any, Literal

import msgspec
from django.core.management import CommandError
from msgspec import Meta, Struct

from competitions.management.base import Command as Base
from games.numbers.solver import MOST_CARDS, Solver
from games.numbers.sums import write

LONGEST_LINE = 4096
WORK = 600_000
"""Enough to try everything that six cards make with four operations."""

Card = Annotated[int, Meta(ge=-1000, le=1000)]
Whole = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Written = Annotated[str, Meta(pattern=r"\A-?[0-9]{1,9}(/[1-9][0-9]{0,8})?\Z")]


class Question(Struct, forbid_unknown_fields=True):
    kind: Literal["sum"]
    cards: Annotated[list[Card], Meta(max_length=MOST_CARDS)]
    target: Whole | Written
    ops: Annotated[str, Meta(pattern=r"\A[-+*/^r]{1,6}\Z")] = "+-"
    use_all: bool = False
    most_cards: bool = False


def answer(question: Question) -> dict[str, object]:
    target, count = Fraction(question.target), len(question.cards)
    whole = target.numerator if target.denominator == 1 else target
    solver = Solver(question.cards, whole, question.ops, WORK)
    fewest = max(2, count) if question.use_all else 2
    tree = solver.longest(fewest) if question.most_cards else solver.shortest(fewest)
    if tree is None:
        return {"answer": None, **({"gave_up": True} if solver.gave_up else {})}
    return {"answer": write(tree)}


class Command(Base):
    help = "The answer key: finds a sum of some cards that makes a target."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "cards",
            nargs="+",
            metavar="CARD",
            help="or -, for a JSON question on each line of input",
        )
        parser.add_argument("--target", help="a whole number, or a fraction such as 3/4")
        parser.add_argument("--ops", default="+-", help="from + - * / ^ r (default: +-)")
        parser.add_argument("--use-all", action="store_true", help="every card must be used")
        parser.add_argument("--most-cards", action="store_true", help="rather than the fewest")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["cards"] == ["-"]:
            self._answer_lines()
            return
        if options["target"] is None:
            raise CommandError("give a --target, or - to read questions")
        asked = {name: options[name] for name in Question.__struct_fields__ if name != "kind"}
        try:
            found = answer(msgspec.convert({"kind": "sum", **asked}, Question, strict=False))
        except msgspec.ValidationError as error:
            raise CommandError(str(error)) from error
        if options["json"]:
            self.print_json(found)
        elif found["answer"]:
            self.stdout.write(f"{found['answer']} = {options['target']}")
        else:
            self.stdout.write(
                "None found in time." if "gave_up" in found else "There is no answer."
            )

    def _answer_lines(self) -> None:
        lines = iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE + 1), b"")
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_LINE:
                raise CommandError(f"line {number} is longer than {LONGEST_LINE} bytes")
            if text := line.removeprefix(b"\xef\xbb\xbf").strip():
                try:
                    self.print_json(answer(msgspec.json.decode(text, type=Question)))
                except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                    raise CommandError(f"line {number}: {error}") from error
                self.stdout.flush()
