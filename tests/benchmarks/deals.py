"""The processor time to deal one round of a Bonus to 15 seats, each with different work.

    uv run python -m tests.benchmarks.deals [--matches 20] [--json]

On a level field every seat needs its own target and hand. The seats cover every grade, with and
without chosen skills. Nobody answers, and each round's deal is timed, for numbers and for words.
"""

import argparse
import time
from statistics import median

from games.game import Seating
from games.inputs import Handicap, Tick
from games.levels.model import Level
from games.levels.work import work_for
from games.registry import GAMES
from tests.benchmarks.live import report

SEATS = 15
GRADES = "K123456"
SUBJECTS = {
    "educator-bonus": ("arithmetic", ("", "bonds-10", "times-7,divide-8")),
    "spelling-bonus": ("spelling", ("", "digraphs", "silent-e,doubling")),
}


def seating(slug: str) -> Seating:
    """Every grade with no skills chosen, and again with some: no two seats are alike."""
    subject, skills = SUBJECTS[slug]
    works = (
        work_for([Level.starting(subject, GRADES[n % 7])], skills[n // 7], seed=str(n))
        for n in range(SEATS)
    )
    return Seating(SEATS, handicaps={n: Handicap(work=work) for n, work in enumerate(works)})


def deal_times(slug: str, matches: int) -> list[float]:
    """In milliseconds, the very first deal first."""
    game, seats, times = GAMES[slug], seating(slug), []
    rules = game.rules.resolve({**game.presets["3"], "field": "level"})
    for match in range(matches):
        state = game.start(rules, seats, str(match))
        while (due := game.deadline(state)) is not None:
            before = time.process_time()
            state = game.apply(state, Tick(due)).state
            if state.phase == "play":
                times.append(1000 * (time.process_time() - before))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--json", action="store_true")
    options, figures = parser.parse_args(), {}
    for slug, (subject, _) in SUBJECTS.items():
        times = deal_times(slug, options.matches)
        figures[f"{subject}_deals"] = len(times)
        for name, ms in (("first", times[0]), ("median", median(times)), ("slowest", max(times))):
            figures[f"{subject}_{name}_ms"] = round(ms, 1)
    report(figures, options.json)


if __name__ == "__main__":
    main()
