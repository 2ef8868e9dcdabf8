"""`oyclass simulate`: lets bots play a game on a simulated clock."""

from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import replace
from typing import Any

from django.core.management import CommandError

from competitions.management.base import Command as Base
from competitions.management.base import whole_number
from competitions.roster.models.classes import Grade
from games.bots import STRENGTHS
from games.options import BadOptions
from games.registry import GAMES
from games.simulation import Regulars, usual_seats

QUICKEST_PACE, SLOWEST_PACE = 0.05, 100


def paces(text: str) -> list[float]:
    try:
        numbers = [float(each) for each in text.split(",")]
    except ValueError:
        numbers = []
    if not numbers or not all(QUICKEST_PACE <= each <= SLOWEST_PACE for each in numbers):
        raise ArgumentTypeError(
            f"give a number from {QUICKEST_PACE} to {SLOWEST_PACE} for each seat, such as 1,2,4, "
            f"not {text!r}"
        )
    return numbers


class Command(Base):
    help = "Bots play on a simulated clock, to show how long a game takes. Nothing is stored."
    details = """\
It prints a line for each match, which with --json has moves, seconds, places
and ended_by. The same --seed gives the same lines. `oyclass games --json`
lists each game's options.

Each --pace is from 0.05 to 100, and their count is the default for --seats.
With --option field=level, what the game learns of each seat carries from match
to match. It is never told the paces.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", choices=GAMES)
        parser.add_argument("--seats", type=whole_number(0, 1000), help="default: 4, or 14 pairs")
        parser.add_argument("--matches", type=whole_number(1, 100_000), default=1)
        parser.add_argument("--seed", default="0")
        parser.add_argument("--grade", choices=Grade.values, help="start from this preset")
        parser.add_argument("--strength", choices=STRENGTHS, default="medium")
        parser.add_argument(
            "--pace",
            type=paces,
            metavar="P,P,...",
            help="for each seat, how many times as long its thinking takes",
        )
        parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        game = GAMES[options["slug"]]
        seats, given = options["seats"], options["pace"]
        if seats is None:
            seats = len(given) if given else usual_seats(game)
        if given and len(given) != seats:
            raise CommandError(f"--pace needs one number a seat: {seats}, not {len(given)}")
        if not game.min_seats <= seats <= game.max_seats:
            raise CommandError(f"{game.slug} takes {game.min_seats} to {game.max_seats} seats")
        chosen: dict[str, object] = dict(game.presets.get(options["grade"], {}))
        for option in options["option"]:
            name, equals, value = option.partition("=")
            if not equals:
                raise CommandError(f"write --option as KEY=VALUE, not {option!r}")
            chosen[name] = value
        try:
            rules = game.rules.resolve(chosen)
        except BadOptions as error:
            raise CommandError(str(error)) from error

        strengths = [replace(STRENGTHS[options["strength"]], pace=p) for p in given or [1] * seats]
        regulars = Regulars(game, rules, seats)
        for number in range(options["matches"]):
            played = regulars.play(strengths, f"{options['seed']}:{number}")
            line = {
                "moves": played.moves,
                "seconds": round(played.ms / 1000, 1),
                "places": list(played.outcome.places),
                "ended_by": played.outcome.ended_by,
            }
            if options["json"]:
                self.print_json(line)
            else:
                text = "{minutes:.1f} minutes, {moves} moves, places {places}, ended by {ended_by}"
                self.stdout.write(text.format(minutes=played.ms / 60_000, **line))
