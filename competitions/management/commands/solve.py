"""`oyclass solve`: the answer key. `questions.py` works out the answers."""

from argparse import ArgumentParser
from typing import Any

import msgspec
from django.core.management import CommandError

from competitions.management.base import Command as Base
from competitions.management.base import json_lines
from competitions.management.questions import Question, SumQuestion
from games.numbers.solver import MOST_CARDS

LONGEST_LINE = 2_000_000
"""A line question may bring a whole dictionary."""
WORD_FLAGS = {"word": "word", "words": "letters", "line": "line", "meant": "word"}
"""Each kind of question that has a flag, and the key that the flag gives."""
SUM_FAULTS = {
    "$.cards": f"give up to {MOST_CARDS} cards, each a whole number from -1000 to 1000",
    "$.target": "--target must be a whole number, or a fraction such as 3/4",
    "$.ops": "--ops takes signs from + - * / ^ r, such as '+-*'",
}
"""Messages by the JSON path in msgspec's error, whose own text quotes a regular expression."""


class Command(Base):
    help = "The answer key: finds sums and words, and judges spellings and Donkey Oaty lines."
    details = """\
With -, it reads a JSON question on each line, prints {"answer": ...} for each,
and stops at a bad line. The answer is null if there is none. A search too
large to finish adds "gave_up".

  {"kind": "sum", "cards": [3, 3, 8, 8], "target": 24, "ops": "+-*/"}
      A sum of two or more cards, as few as can be unless "use_all" or
      "most_cards" is true. There may be 20 cards, from -1000 to 1000. The
      target has up to nine digits, or is a fraction such as "3/4". A cube
      root is written as 3 r 8.
  {"kind": "word", "word": "colour"}
      true if the built-in dictionary accepts it. "names": true lets names
      count.
  {"kind": "words", "letters": "tac?"}
      Every word that a hint may offer, longest first. "grade" narrows them.
  {"kind": "line", "line": "..er.ea.."}
      A completed Donkey Oaty line, in which # is a blank. "words" replaces the
      dictionary.
  {"kind": "meant", "word": "becuz"}
      Up to five words that may have been meant, best first.

word, words and line take "spelling": both, us or uk. A word may have 100
characters, a hand 150, a line 60, and a whole question 2 MB.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "cards",
            nargs="*",
            metavar="CARD",
            help="or -, for a JSON question on each line of input",
        )
        parser.add_argument("--target", help="a whole number, or a fraction such as 3/4")
        parser.add_argument("--ops", default="+-", help="from + - * / ^ r (default: +-)")
        parser.add_argument("--use-all", action="store_true", help="every card must be used")
        parser.add_argument("--most-cards", action="store_true", help="rather than the fewest")
        words = parser.add_mutually_exclusive_group()
        words.add_argument("--word", help="does the dictionary accept it?")
        words.add_argument(
            "--words", metavar="LETTERS", help="what do they spell? ? is an OY! card"
        )
        words.add_argument("--line", help="complete a Donkey Oaty line, such as ..er.ea..")
        words.add_argument("--meant", metavar="WORD", help="what was this meant to be?")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        kind = next((kind for kind in WORD_FLAGS if options[kind] is not None), "sum")
        if kind != "sum" and (options["cards"] or options["target"] is not None):
            raise CommandError(f"--{kind} takes no cards and no --target")
        if options["cards"] == ["-"]:
            self._answer_lines()
            return
        if kind != "sum":
            asked = {WORD_FLAGS[kind]: options[kind]}
        elif options["target"] is None:
            raise CommandError("give cards and a --target, a word question, or - to read questions")
        else:
            asked = {name: options[name] for name in SumQuestion.__struct_fields__}
        try:
            question: Question = msgspec.convert({"kind": kind, **asked}, Question, strict=False)
        except msgspec.ValidationError as error:
            faults = (fault for place, fault in SUM_FAULTS.items() if place in str(error))
            raise CommandError(next(faults, str(error))) from error
        found = question.answer()
        if options["json"]:
            self.print_json(found)
        else:
            self.stdout.write(_in_words(found, options["target"] if kind == "sum" else None))

    def _answer_lines(self) -> None:
        for _number, question in json_lines(Question, LONGEST_LINE):
            self.print_json(question.answer())
            self.stdout.flush()


def _in_words(found: dict[str, object], target: str | None) -> str:
    answer = found["answer"]
    if isinstance(answer, bool):
        return "Yes." if answer else "No."
    if not answer:
        return "None found in time." if "gave_up" in found else "There is no answer."
    if isinstance(answer, list):
        return " ".join(answer)
    return f"{answer} = {target}" if target else str(answer)
