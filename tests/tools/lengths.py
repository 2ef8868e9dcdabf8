"""Rebuilds games/lengths.json, from which the game picker says how long each game takes.

    uv run python -m tests.tools.lengths

A length is the median of 15 bot matches with the grade's preset. The bots are easy in kindergarten
and grade 1, and medium above. Children also walk and talk, so their games take longer.
"""

import json
from statistics import median

from games.bots import STRENGTHS
from games.registry import GAMES
from games.simulation import simulate, usual_seats
from tests.support.server import ROOT

MATCHES = 15


def measure(game, grade):
    """The median, in seconds, with the practice round and the game's usual options."""
    strengths = [STRENGTHS["easy" if grade in "K1" else "medium"]] * usual_seats(game)
    rules = game.usual_rules(grade)
    return round(median(simulate(game, rules, strengths, str(n)).ms for n in range(MATCHES)) / 1000)


if __name__ == "__main__":
    lines = (
        f'  "{slug}": {json.dumps({grade: measure(game, grade) for grade in game.presets})}'
        for slug, game in GAMES.items()
    )
    (ROOT / "games/lengths.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
