"""Checks that a race which practises the times tables cannot be won by adding and subtracting.

    uv run python -m tests.tools.race_hands [--matches 3]

For each hand of both number races, on both fields and with both judges, it tries every sum of up to
four cards by adding and subtracting, and every pair by multiplying and dividing. The game's own
`apply` judges them, so it relies on neither the solver nor the skills' lists of facts. The rows
with tables=none are a control, in which adding should be accepted.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, permutations, product

from games.events import Attempt
from games.game import Refused, Seating
from games.inputs import Play, Sum, Tick
from games.registry import GAMES
from games.views import Viewer

SEATS = 3
MOST_ADDED = 4
"""Answers by adding and subtracting alone are tried up to so many cards."""


def deals(slug: str, options: dict, seed: str) -> Iterator:
    """The state at the start of each round of one match, in which nobody answers."""
    game = GAMES[slug]
    rules = game.rules.resolve({**options, "time_limit": 0, "practice": False})
    state = game.start(rules, Seating(SEATS), seed)
    while (due := game.deadline(state)) is not None:
        state = game.apply(state, Tick(due)).state
        if state.phase == "play":
            yield state


def accepts(game, state, seat: int, tokens: tuple) -> bool:
    with suppress(Refused):
        events = game.apply(state, Play(state.revealed + 1000, seat, Sum(state.cue, tokens))).events
        return any(isinstance(each, Attempt) and each.correct for each in events)
    return False


def accepts_adding(game, state, seat: int) -> bool:
    """Whether any answer by adding and subtracting alone is right."""
    view = game.view(state, Viewer("seat", seat))
    for count in range(2, MOST_ADDED + 1):
        for group in combinations(view.cards("hand"), count):
            for place, first in enumerate(group):
                rest = group[:place] + group[place + 1 :]
                for signs in product("+-", repeat=count - 1):
                    steps = list(zip(rest, signs, strict=True))
                    total = first.value + sum(c.value if s == "+" else -c.value for c, s in steps)
                    tokens = (first.id, *(part for c, s in steps for part in (c.id, s)))
                    if total == view.target.number and accepts(game, state, seat, tokens):
                        return True
    return False


def holds_fact(game, state, seat: int, tables: set[int]) -> bool:
    """Whether two cards, multiplied or divided within one of the tables, are right."""
    hand = game.view(state, Viewer("seat", seat)).cards("hand")
    for (a, b), sign in product(permutations(hand, 2), "*/"):
        in_table = b.value in tables and a.value > 1
        if in_table and accepts(game, state, seat, (a.id, b.id, sign)):
            return True
    return False


def measure(slug: str, options: dict, tables: set[int], matches: int) -> tuple[int, int, int]:
    """The hands, those that accept adding and subtracting alone, and those that hold a fact."""
    game, hands, adding, facts = GAMES[slug], 0, 0, 0
    for state in (each for n in range(matches) for each in deals(slug, options, str(n))):
        for seat in range(SEATS):
            hands += 1
            adding += accepts_adding(game, state, seat)
            facts += holds_fact(game, state, seat, tables)
    return hands, adding, facts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=3)
    matches, every = parser.parse_args().matches, set(range(2, 13))
    for slug in ("educator-bonus", "slap-match"):
        presets = GAMES[slug].presets
        cases = [(f"grade {grade}", presets[grade], every) for grade in "3456"]
        for tables in ({7}, {3, 4, 8}, {2, 12}):
            skills = ",".join(f"times-{n}" for n in sorted(tables))
            cases.append((skills, {"skills": skills}, tables))
        for name, options, tables in cases:
            ways = product(("open", "level"), ("fastest", "most-cards"))
            counts = [
                measure(slug, {**options, "field": field, "judge": judge}, tables, matches)
                for field, judge in ways
            ]
            hands, adding, facts = map(sum, zip(*counts, strict=True))
            print(f"{slug:15} {name:24} {hands} hands: {adding} by + and -, {facts} with a fact")
        hands, adding, _ = measure(slug, {**presets["4"], "tables": "none"}, every, matches)
        print(f"{slug:15} {'grade 4, tables=none':24} {hands} hands: {adding} by + and -")


if __name__ == "__main__":
    main()
