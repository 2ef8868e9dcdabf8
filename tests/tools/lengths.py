"""Measures every game at every grade again, for the game picker.

uv run python -m tests.tools.lengths
"""

import json

from games.lengths import measure
from games.registry import GAMES
from tests.support.server import ROOT

if __name__ == "__main__":
    lines = (
        f'  "{slug}": {json.dumps({grade: measure(game, grade) for grade in game.presets})}'
        for slug, game in GAMES.items()
    )
    (ROOT / "games/lengths.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
