"""How long each game takes at each grade, from matches that bots played."""

import json
from functools import cache
from importlib.resources import files
from statistics import median

from games.bots import STRENGTHS
from games.game import AnyGame
from games.simulation import simulate, usual_seats

MATCHES = 15


def measure(game: AnyGame, grade: str) -> int:
    """The median, in seconds, with the practice round and the game's usual options."""
    strengths = [STRENGTHS["easy" if grade in "K1" else "medium"]] * usual_seats(game)
    rules = game.usual_rules(grade)
    return round(median(simulate(game, rules, strengths, str(n)).ms for n in range(MATCHES)) / 1000)


@cache
def measured() -> dict[str, dict[str, int]]:
    """By slug and grade. Measuring takes minutes, so `tests.tools.lengths` stores the results."""
    table: dict[str, dict[str, int]] = json.loads((files("games") / "lengths.json").read_text())
    return table


def minutes(game: AnyGame, grade: str) -> int:
    return max(1, round(measured()[game.slug][grade] / 60))
