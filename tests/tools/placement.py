"""How soon checks bring simulated pupils to three right in four, from far below to far above.

    uv run python -m tests.tools.placement [--pupils 40] [--seed 1]

The pupils, from tests/support/learners.py, follow a different model from the shipped one, with
their own order of items and their own slips. They give 30 answers in real checks, starting from
classes of grade K, 1, 3, 5 and 6 that are up to four grades from their ability. `Band` says what
each column means.

Three in four cannot be reached at the ends, where the items run out. Nothing is easier than 1 + 1
or "cat", or harder than 29 * 32 or a grade 6 word.
"""

import argparse
from statistics import fmean
from typing import NamedTuple

from games.levels.model import Level
from games.words.dictionary import GRADES
from tests.support.learners import Learner, answers_from

ANSWERS = 30
CLASSES = "K1356"
GAPS = (-4, -2, -1, 0, 1, 2, 4)


class Band(NamedTuple):
    right: float
    """The share of answers 21 to 30."""
    overall: float
    within: float
    """The share of pupils whose true chance over answers 21 to 30 was from 65% to 85%."""
    error: float
    """The mean distance of the level from the pupil's ability, in grades."""
    covered: float
    """The share of pupils whose ability was within the level's margin."""


def measure(subject, grade, ability, pupils, seed=1):
    rows = []
    for number in range(pupils):
        pupil = Learner(ability, f"{seed}:{subject}:{grade}:{ability}:{number}")
        asked, level = answers_from(pupil, Level.starting(subject, grade), grade, ANSWERS)
        late, error = asked[-10:], abs(level.value - ability)
        chance = fmean(pupil.chance(item) for item, _ in late)
        shares = (fmean(right for _, right in each) for each in (late, asked))
        rows.append((*shares, 0.65 <= chance <= 0.85, error, error <= level.margin))
    return Band(*map(fmean, zip(*rows, strict=True)))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pupils", type=int, default=40, help="in each band")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("subject    grade  gap ability  21-30   1-30 in band  error covered")
    for subject in ("arithmetic", "spelling"):
        for grade in CLASSES:
            for gap in GAPS:
                if -1 <= (ability := GRADES.index(grade) + 0.5 + gap) <= 9:
                    band = measure(subject, grade, ability, options.pupils, options.seed)
                    print(
                        f"{subject:10} {grade:>5} {gap:+4} {ability:7} {band.right:6.0%} "
                        f"{band.overall:6.0%} {band.within:7.0%} {band.error:6.1f} "
                        f"{band.covered:7.0%}"
                    )


if __name__ == "__main__":
    main()
