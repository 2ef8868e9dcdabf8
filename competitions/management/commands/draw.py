"""`oyclass draw`: prints a round robin, knockout or mixer."""

from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from competitions.formats.knockout import first_round
from competitions.formats.mixer import mixer, repeat_meetings
from competitions.formats.round_robin import round_robin
from competitions.formats.rounds import Round
from competitions.management.base import Command as Base
from competitions.management.base import whole_number

MIXER_ROUNDS = 5
MOST_MIXER_ROUNDS = 100


class Command(Base):
    help = "Makes a draw for play with real cards. Entrants are numbered in order of seed."
    details = """\
formats:
  round-robin  The Berger tables, in which the first of each pair goes first.
               --double plays them again the other way round, and --rounds
               keeps only the first few.
  knockout     The first round, from the top of the bracket down. The top seeds
               get any byes.
  mixer        Up to 100 rounds at tables of 2 to 10, with as few repeats as a
               short search finds. Above 2, some tables are smaller and nobody
               has a bye. The same --seed gives the same draw.

There may be 2 to 1,000 entrants. --json prints rounds, each with its tables
and byes, and repeats, which counts the meetings after each pair's first.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("format", choices=("round-robin", "knockout", "mixer"))
        parser.add_argument("--entrants", type=whole_number(2, 1000), required=True)
        parser.add_argument("--table-size", type=whole_number(2, 10), default=2, help="for a mixer")
        parser.add_argument(
            "--rounds", type=whole_number(1, 2000), help="default: all, or 5 in a mixer"
        )
        parser.add_argument("--double", action="store_true", help="a round robin, played twice")
        parser.add_argument("--seed", default="0")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        rounds = _draw(options)
        if options["json"]:
            self.print_json(
                {"rounds": list(map(asdict, rounds)), "repeats": repeat_meetings(rounds)}
            )
            return
        for number, each in enumerate(rounds, 1):
            tables = " | ".join(" ".join(map(str, table)) for table in each.tables)
            byes = f"  (bye: {' '.join(map(str, each.byes))})" if each.byes else ""
            self.stdout.write(f"Round {number}: {tables}{byes}")


def _draw(options: dict[str, Any]) -> list[Round]:
    kind, entrants, count = options["format"], options["entrants"], options["rounds"]
    if options["double"] and kind != "round-robin":
        raise CommandError("only a round robin can be --double")
    if kind == "mixer":
        if count and count > MOST_MIXER_ROUNDS:
            raise CommandError(f"a mixer has at most {MOST_MIXER_ROUNDS} rounds")
        return mixer(entrants, options["table_size"], count or MIXER_ROUNDS, options["seed"])
    if options["table_size"] != 2:
        raise CommandError(f"a {kind} is played at tables of 2; for larger tables, use mixer")
    if kind == "knockout":
        return [first_round(entrants)]
    rounds = round_robin(entrants, options["double"])
    if count and count > len(rounds):
        raise CommandError(f"this round robin has only {len(rounds)} rounds")
    return rounds[:count]
