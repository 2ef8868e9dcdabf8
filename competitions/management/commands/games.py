"""`oyclass games`: lists the games and their options."""

from argparse import ArgumentParser
from typing import Any

from competitions.management.base import Command as Base
from games.registry import GAMES


class Command(Base):
    help = "Lists the games."
    details = """\
--json prints each game's slug, name, min_seats, max_seats, grades, skill, pace
and options.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="also gives each option's default")

    def handle(self, *args: Any, **options: Any) -> None:
        games = [
            {
                "slug": game.slug,
                "name": game.name,
                "min_seats": game.min_seats,
                "max_seats": game.max_seats,
                "grades": list(game.grades),
                "skill": game.skill,
                "pace": game.pace,
                "options": game.rules.resolve({}).as_dict(),
            }
            for game in GAMES.values()
        ]
        if options["json"]:
            self.print_json(games)
            return
        for game in games:
            self.stdout.write("{slug:<16} {name:<18} {min_seats}-{max_seats} seats".format(**game))
