from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from competitions.management.base import Command as Base
from competitions.management.base import whole_number
from competitions.roster.models.classes import Grade
from games.bots import STRENGTHS
from games.options import BadOptions
from games.registry import GAMES
from games.simulation import simulate, usual_seats


class Command(Base):
    help = "Bots play on a simulated clock, to show how long a game takes. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", choices=GAMES)
        parser.add_argument("--seats", type=whole_number(0, 1000), help="default: 4, or 14 pairs")
        parser.add_argument("--matches", type=whole_number(1, 100_000), default=1)
        parser.add_argument("--seed", default="0")
        parser.add_argument("--grade", choices=Grade.values, help="start from this preset")
        parser.add_argument("--strength", choices=STRENGTHS, default="medium")
        parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        game = GAMES[options["slug"]]
        seats = options["seats"]
        if seats is None:
            seats = usual_seats(game)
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

        strengths = [STRENGTHS[options["strength"]]] * seats
        for number in range(options["matches"]):
            played = simulate(game, rules, strengths, f"{options['seed']}:{number}")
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
