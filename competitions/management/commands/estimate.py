"""`oyclass estimate`: runs the model of levels over answers from standard input."""

import re
from argparse import ArgumentParser
from typing import Annotated, Any, Literal

from django.core.management import CommandError
from msgspec import Meta, Struct

from competitions.management.base import Command as Base
from competitions.management.base import json_lines
from games.levels.difficulty import Subject, item_of
from games.levels.model import Level
from games.words.dictionary import plain

LONGEST_LINE = 10_000
MOST_PUPILS = 20_000
LONGEST_MS = 86_400_000
SIGNS = str.maketrans("x×·÷:−–", "***//--")
_SUM = re.compile(r"([0-9]+)\s*(\S)\s*([0-9]+)")


class InputAnswer(Struct):
    pupil: Annotated[str, Meta(min_length=1, max_length=200)] | int
    item: Annotated[str, Meta(max_length=100)]
    right: bool | Literal[0, 1]
    ms: Annotated[float, Meta(ge=0, le=LONGEST_MS)] | None = None
    grade: Literal["", "K", "1", "2", "3", "4", "5", "6", 1, 2, 3, 4, 5, 6] | None = None


class Command(Base):
    help = "Runs the model of levels over answers, and gives the chance that each would be right."
    details = """\
Each line of input is one answer, of up to 10,000 bytes:
  pupil  A name of up to 200 characters, or a number. There may be 20,000
         pupils.
  item   A word of up to 20 letters, or a fact with one of + - * /, numbers up
         to 999, and a whole answer of 0 or more.
  right  true or false, or 1 or 0.
  ms     Optional: the time taken, up to a day.
  grade  Optional: K or 1 to 6, where the pupil's level starts. The default is
         the start of grade 5.

For each it prints a line such as {"chance": 0.6308}, from that pupil's earlier
lines alone. Every answer counts as one in a check, and nothing is stored. It
stops at a bad line.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            choices=["-"],
            help='reads lines such as {"pupil": "a", "item": "7 * 8", "right": true, "ms": 2100}',
        )
        parser.add_argument("--json", action="store_true", help="the output is JSON anyway")

    def handle(self, *args: Any, **options: Any) -> None:
        levels: dict[str, dict[Subject, Level]] = {}
        for number, answer in json_lines(InputAnswer, LONGEST_LINE):
            subject, item = _read(answer.item)
            if item_of(subject, item) is None:
                raise CommandError(
                    f"line {number}: {answer.item!r} is neither a word of up to 20 letters, nor a "
                    "fact such as '7 * 8' with numbers up to 999 and a whole answer of 0 or more"
                )
            theirs = levels.setdefault(str(answer.pupil), {})
            if len(levels) > MOST_PUPILS:
                raise CommandError(f"line {number}: there may be at most {MOST_PUPILS} pupils")
            level = theirs.get(subject) or Level.starting(subject, str(answer.grade or ""))
            self.print_json({"chance": round(level.chance(item), 4)})
            self.stdout.flush()
            theirs[subject] = level.after(item, bool(answer.right), round(answer.ms or 0))


def _read(text: str) -> tuple[Subject, str]:
    """An item's subject and its standard form: "7x8" becomes "7 * 8"."""
    text = plain(text.strip())
    if found := _SUM.fullmatch(text):
        return "arithmetic", f"{found[1]} {found[2].translate(SIGNS)} {found[3]}"
    return "spelling", text
