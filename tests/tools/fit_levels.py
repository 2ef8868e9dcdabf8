"""Fits the model of levels to children's answers, and scores it on answers that it has not seen.

    uv run python -m tests.tools.fit_levels ANSWERS.csv [--folds 5] [--score-only]

The file has the columns pupil, item, right (0 or 1) and ms (or empty), with each child's answers in
order. Each answer is predicted from earlier rows alone, and scored by log loss against a plain Elo
rating of pupils and items. The model's five constants are fitted to four fifths of the pupils and
scored on the other fifth, in turn. Items' difficulties and the weights of different kinds of
evidence are judgements, and are not fitted.

The published figures come from real children: 12,368 answers in 89 sittings by 60 children, from
OpenNeuro's ds001486 (Suárez-Pellicioni, Lytle, Younger and Booth, 2019; CC0). The file is not in
this repository. Those data have limits:

- The children, aged 8 to 16, judged 48 multiplication and subtraction facts true or false in a
  scanner. So half of their guesses were right, and their times are shorter than typed ones.
- There is no adding, dividing or spelling, no child under eight, and no learning over days.
- Each sitting counts as a pupil, so one child's two sittings can be in different fifths.
- The model's form was chosen with all of these answers in view.
"""

import argparse
import csv
from collections import Counter, defaultdict
from math import exp, log, sqrt
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from games.levels import model
from games.levels.model import Fitted, Level

Row = tuple[str, str, bool, int | None]
UNFITTED = Fitted(care=3, care_variance=1, care_drift=0.01, effort=1, haste=0.25)
"""Round numbers to start from, so that a fold learns nothing from the shipped fit."""


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            (row["pupil"], row["item"], row["right"] == "1", int(row["ms"]) if row["ms"] else None)
            for row in csv.DictReader(file)
        ]


def loss(chance: float, right: bool) -> float:
    return -log(chance if right else 1 - chance)


def elo_losses(rows: list[Row]) -> list[float]:
    """Plain Elo: pupil and item start at 0, and each moves less the more answers it has."""
    ratings: dict[object, float] = defaultdict(float)
    counts: Counter[object] = Counter()
    losses = []
    for pupil, item, right, _ms in rows:
        both = ("pupil", pupil), ("item", item)
        chance = 1 / (1 + exp(-sum(ratings[each] for each in both)))
        losses.append(loss(chance, right))
        for each in both:
            ratings[each] += (right - chance) / (1 + 0.05 * counts[each])
            counts[each] += 1
    return losses


def model_losses(rows: list[Row], fitted: Fitted) -> list[float]:
    with patch.object(model, "FITTED", fitted):
        levels: dict[str, Level] = defaultdict(lambda: Level.starting("arithmetic"))
        losses = []
        for pupil, item, right, ms in rows:
            losses.append(loss(levels[pupil].chance(item), right))
            levels[pupil] = levels[pupil].after(item, right, ms)
    return losses


def fit(rows: list[Row]) -> Fitted:
    """Scales one constant at a time, by ever smaller steps, while that lowers the loss."""
    best, least = UNFITTED, fmean(model_losses(rows, UNFITTED))
    for step in (1.3, 1.15, 1.07):
        for name in Fitted._fields:
            for factor in (step, 1 / step):
                start = best
                while True:
                    tried = best._replace(**{name: getattr(best, name) * factor})
                    if (found := fmean(model_losses(rows, tried))) > least - 1e-5:
                        break
                    best, least = tried, found
                if best != start:
                    break
    return best


def held_out_losses(rows: list[Row], folds: int) -> list[float]:
    """Each child is scored with constants that were fitted to the other folds' children."""
    fold_of = {pupil: n % folds for n, pupil in enumerate(dict.fromkeys(row[0] for row in rows))}
    by_fold = []
    for fold in range(folds):
        fitted = fit([row for row in rows if fold_of[row[0]] != fold])
        by_fold.append(model_losses(rows, fitted))
    return [by_fold[fold_of[row[0]]][n] for n, row in enumerate(rows)]


def compare(rows: list[Row], losses: list[float]) -> str:
    """The standard error is between children, since one child's answers are not independent."""
    elo = elo_losses(rows)
    gain = fmean(elo) - fmean(losses)
    excess: dict[str, float] = defaultdict(float)
    for row, theirs, ours in zip(rows, elo, losses, strict=True):
        excess[row[0]] += theirs - ours - gain
    error = sqrt(sum(each**2 for each in excess.values())) / len(rows)
    return (
        f"log loss {fmean(losses):.4f} against Elo's {fmean(elo):.4f}: {gain:.4f} lower, with a "
        f"standard error of {error:.4f} ({len(rows)} answers, {len(excess)} pupils)"
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("path", type=Path)
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--score-only", action="store_true", help="fit nothing")
    options = parser.parse_args()
    rows = read(options.path)
    print("As shipped:", compare(rows, model_losses(rows, model.FITTED)), flush=True)
    if not options.score_only:
        print("Held out:", compare(rows, held_out_losses(rows, options.folds)), flush=True)
        print("Fitted to all:", fit(rows))


if __name__ == "__main__":
    main()
