"""How long each game takes at each grade, from matches that bots played. Children take longer."""

import json
from functools import cache
from importlib.resources import files

from games.game import AnyGame


@cache
def measured() -> dict[str, dict[str, int]]:
    """Seconds, by slug and grade. `tests.tools.lengths` writes the file, which takes minutes."""
    table: dict[str, dict[str, int]] = json.loads((files("games") / "lengths.json").read_text())
    return table


def minutes(game: AnyGame, grade: str) -> int:
    return max(1, round(measured()[game.slug][grade] / 60))
