"""How long each game takes at each grade, from matches that bots played."""

import json
from functools import cache
from importlib.resources import files

from games.game import AnyGame


@cache
def measured() -> dict[str, dict[str, int]]:
    """By slug and grade. Measuring takes minutes, so `tests.tools.lengths` stores the results."""
    table: dict[str, dict[str, int]] = json.loads((files("games") / "lengths.json").read_text())
    return table


def minutes(game: AnyGame, grade: str) -> int:
    return max(1, round(measured()[game.slug][grade] / 60))
