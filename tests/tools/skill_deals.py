"""How often each number game's deal has an answer, when it practises a skill.

    uv run python -m tests.tools.skill_deals

Four medium bots play ten matches for each game and choice of skill. A deal is a turn, a turned
card, or the table after an answer. The printed rules at grade 2 are the baseline, since some games
often have no answer by design. The published ranges are for doubles, times-7 and grade 4.
"""

from dataclasses import dataclass

from games.bots import STRENGTHS
from games.dice import Dice
from games.events import Attempt
from games.game import Seating
from games.inputs import Press
from games.registry import GAMES
from games.simulation import play_out
from games.views import Button, Viewer

SLUGS = (
    "number-line",
    "set",
    "number-quad",
    "high-five",
    "number-flash",
    "two-quick",
    "manic",
    "number-panic",
)
CHOICES = {
    "printed, grade 2": ("2", {}),
    "doubles": ("1", {"skills": "doubles"}),
    "bonds-10": ("1", {"skills": "bonds-10"}),
    "times-7": ("3", {"skills": "times-7"}),
    "divide-8": ("3", {"skills": "divide-8"}),
    "grade 4": ("4", {}),
}
SEATS = 4


@dataclass
class Measured:
    deals: int
    holding: int
    """The deals in which a seat that was asked had a right move."""
    right: list[Attempt]
    endings: list[str]


def measure(slug, grade, options, matches):
    """A deal is a turn, a turned card, or the table after an answer."""
    game, found = GAMES[slug], Measured(0, 0, [], [])
    rules = game.rules.resolve({**game.presets[grade], **options, "practice": False})
    for seed in map(str, range(matches)):
        state, beats = game.start(rules, Seating(SEATS), seed), set()
        for _, step in play_out(game, state, [STRENGTHS["medium"]] * SEATS, seed):
            state = step.state
            found.right += [e for e in step.events if isinstance(e, Attempt) and e.correct]
            if state.phase == "play" and state.beat not in beats:
                beats.add(state.beat)
                views = [game.view(state, Viewer("seat", seat)) for seat in range(SEATS)]
                found.deals += 1
                found.holding += any(_has_answer(game, view, rules) for view in views)
        found.endings.append(game.outcome(state).ended_by)
    return found


def _has_answer(game, view, rules):
    if all(isinstance(action, Button) for action in view.actions):
        return False
    moves = game.suggest(view, rules, Dice("measure"))
    return any(not isinstance(move, Press) or move.button == "oy" for move in moves)


if __name__ == "__main__":
    print("Deals with an answer, and right answers a match")
    print("| Game |", " | ".join(CHOICES), "|")
    for slug in SLUGS:
        cells = []
        for grade, options in CHOICES.values():
            if options and options["skills"] not in GAMES[slug].rules.dealable():
                cells.append("refused")
                continue
            each = measure(slug, grade, options, 10)
            cells.append(f"{each.holding / each.deals:.0%}, {len(each.right) / 10:.0f}")
        print("|", GAMES[slug].name, "|", " | ".join(cells), "|")
