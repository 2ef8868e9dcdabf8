"""Who wins on a level field, when bots of different paces play match after match.

    uv run python -m tests.tools.level_field slap-match [--grade 3] [--runs 30] [--only even bots]

Three medium bots take 1, 2 and 4 times as long to think. Their times are a judgement: no children's
have been measured. Each run is a new table, and the level field is never told the paces. A shared
first place is split. The parts are:

- even: each bot's share of wins in match 1, matches 2 to 5, and matches 6 to 15.
- quicker: the share won by a bot that is 20% quicker in matches 6 to 10. Improving should pay.
- dawdle: the wins gained in ten matches by being slow on purpose in the first three of them, from
  the start or from match 6. That should not pay. The figure after ± is a standard error.
- bots: an easy, a medium and a hard bot, which also differ in their mistakes.
- open: the three paces with no level field, for comparison.

A slow child cannot be told from a dawdler at once, so the quickest usually wins a table's first
match. Nor can a child who goes about a fifth slower in just the fourth and fifth matches be told
from one who then improves. Both win more for a while, and no part here measures how much.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, stdev

from games.bots import STRENGTHS, Strength
from games.registry import GAMES
from games.simulation import Regulars

SETTLING = 5
PARTS = ["even", "quicker", "dawdle", "bots", "open"]
Table = Sequence[Strength]
Shares = list[list[float]]
"""For each match in turn, each seat's share of its first place."""


def fourfold(seat: int = 0, times: float = 1) -> Table:
    """Medium bots at paces 1, 2 and 4, with one seat's pace multiplied by `times`."""
    return [
        replace(STRENGTHS["medium"], pace=pace * (times if n == seat else 1))
        for n, pace in enumerate((1, 2, 4))
    ]


def shares(slug: str, options: dict, tables: Sequence[Table], run: int) -> Shares:
    game = GAMES[slug]
    regulars = Regulars(game, game.rules.resolve(options), len(tables[0]))
    found = []
    for number, table in enumerate(tables):
        places = regulars.play(table, f"{run}:{number}").outcome.places
        found.append([(place == 1) / max(1, places.count(1)) for place in places])
    return found


def by_seat(runs: Sequence[Shares], matches: slice) -> list[float]:
    return [fmean(seat) for seat in zip(*(m for run in runs for m in run[matches]), strict=True)]


def quicker_share(slug: str, options: dict, runs: int, matches: int) -> float:
    """The share won by a seat that is 20% quicker after five matches. Seats take turns at it."""
    won = []
    for run in range(runs):
        tables = [fourfold()] * SETTLING + [fourfold(run % 3, 0.8)] * matches
        won += (each[run % 3] for each in shares(slug, options, tables, run)[SETTLING:])
    return fmean(won)


def dawdling_gains(
    slug: str, options: dict, honest: Sequence[Shares], times: float, after: int
) -> list[float]:
    """For each honest run, the matches gained over ten by dawdling through the first three."""
    gains = []
    for run, without in enumerate(honest):
        seat = run % 3
        tables = [fourfold()] * after + [fourfold(seat, times)] * 3 + [fourfold()] * 7
        pairs = zip(shares(slug, options, tables, run), without, strict=False)
        gains.append(sum(mine[seat] - other[seat] for mine, other in list(pairs)[after:]))
    return gains


def show(name: str, figures: Sequence[float]) -> None:
    print(f"{name:56}", *(f"{each:4.0%}" for each in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("slug", choices=[slug for slug in GAMES if GAMES[slug].own_work])
    parser.add_argument("--grade")
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    given = parser.parse_args()
    slug, runs, parts = given.slug, range(given.runs), set(given.only)
    preset = dict(GAMES[slug].presets.get(given.grade, {}))
    level, settled = preset | {"field": "level"}, slice(SETTLING, None)

    if parts & {"even", "dawdle"}:
        honest = [shares(slug, level, [fourfold()] * (SETTLING + 10), run) for run in runs]
        show("paces 1, 2, 4: match 1", by_seat(honest, slice(1)))
        show("paces 1, 2, 4: matches 2-5", by_seat(honest, slice(1, SETTLING)))
        show("paces 1, 2, 4: matches 6-15", by_seat(honest, settled))
    if "quicker" in parts:
        show("20% quicker: matches 6-10", [quicker_share(slug, level, given.runs, 5)])
    if "bots" in parts:
        tables = [list(STRENGTHS.values())] * (SETTLING + 10)
        played = [shares(slug, level, tables, run) for run in runs]
        show("easy, medium, hard: matches 6-15", by_seat(played, settled))
    if "open" in parts:
        played = [shares(slug, preset, [fourfold()] * 2, run) for run in runs]
        show("paces 1, 2, 4: open field", by_seat(played, slice(None)))
    if "dawdle" in parts:
        for after, when in ((0, "from the start"), (SETTLING, "once settled")):
            for times in (1.25, 2):
                gains = dawdling_gains(slug, level, honest, times, after)
                name = f"{times} times as slow {when}: matches gained"
                error = stdev(gains) / len(gains) ** 0.5
                print(f"{name:56} {fmean(gains):+.2f} ± {error:.2f}", flush=True)


if __name__ == "__main__":
    main()
