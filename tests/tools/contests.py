"""How often each kind of class wins a simulated week's contest.

    uv run python -m tests.tools.contests [--contests 4000] [--minutes 20]

Stars a minute come from simulated pupils who play every game of their age through the real rules,
at mixed tables. Five-year-olds work at half the pace of ten-year-olds. A usual class has 28
ten-year-olds, 5% absent, and two lessons with 15 minutes of play. Lessons vary by 25% and children
by 20%, and 3% leave after one question. All of these are judgements, not fitted to children.

Four classes compete, so a fair share of the wins is 25%. First a usual, a small, a young and an
often absent class meet. Then a very small side, or a class that plays more or less, meets three
usual ones.

The real scoring is printed beside three simpler rules, to show why they are not used: total stars,
stars per enrolled child, and the sum of every day's mean. Under each of those, the class with the
most lessons always wins. The first also shuts out a small class, and the first two a class with
many absent.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from random import Random
from statistics import fmean

from competitions.contests.scoring import Terms, day_of, working_of
from games.registry import GAMES
from tests.support.earners import PUPILS, Pupil, play_for

TERMS = Terms(daily_cap=800, min_divisor=10, best_days=1)
"""The scoring terms of a class against class contest."""
TABLE = ("weak, slow", "weak, quick", "middling", "strong, quick")
SLOWER = {"K": 2, "5": 1}
"""By grade. The young take twice as long over everything."""
GAMES_IN_A_LESSON = 3
# By judgement. They are not fitted to children.
LESSONS_VARY, CHILDREN_VARY, LEAVES_AT_ONCE = 0.25, 0.2, 0.03

Rates = dict[str, list[list[float]]]
"""By grade, for each game, the stars a minute of each place at the table."""
Days = list[list[int]]
"""For each lesson, the stars of each child who was there."""


@dataclass(frozen=True)
class Class:
    size: int = 28
    grade: str = "5"
    away: float = 0.05
    lessons: int = 2
    minutes: float = 15
    """Of play in a lesson, on average."""


USUAL = Class()
EQUAL_EFFORT = {
    "usual": USUAL,
    "small": Class(size=8),
    "young": Class(grade="K"),
    "absent": Class(away=0.35),
}
ONE_IN_FOUR = {
    "team of four": Class(size=4),
    "three lessons": Class(lessons=3),
    "five lessons": Class(lessons=5),
    "one lesson": Class(lessons=1),
    "a third longer": Class(minutes=20),
    "a third shorter": Class(minutes=10),
}
"""Each plays three usual classes."""


def slowed(pupil: Pupil, times: int) -> Pupil:
    strength = replace(pupil.strength, pace=times)
    return replace(pupil, strength=strength, typing_ms=pupil.typing_ms * times)


def measure_rates(minutes: float, slugs: Sequence[str] = tuple(GAMES)) -> Rates:
    rates: Rates = {}
    for grade, times in SLOWER.items():
        for game in (GAMES[slug] for slug in slugs if grade in GAMES[slug].grades):
            players = [slowed(PUPILS[name], times) for name in TABLE]
            tables = [players] if game.max_seats >= len(players) else [players[:2], players[2:]]
            played = (
                play_for(minutes, game.slug, each, "contests", grade=grade) for each in tables
            )
            rates.setdefault(grade, []).append([each.a_minute for some in played for each in some])
    return rates


def play_week(ours: Class, rates: Rates, chance: Random) -> Days:
    days = []
    for _lesson in range(ours.lessons):
        minutes = ours.minutes * max(0.2, chance.gauss(1, LESSONS_VARY))
        games = chance.choices(rates[ours.grade], k=GAMES_IN_A_LESSON)
        usual = [minutes * fmean(place) for place in zip(*games, strict=True)]
        days.append(
            [
                3
                if chance.random() < LEAVES_AT_ONCE
                else max(1, round(usual[n % len(usual)] * chance.gauss(1, CHILDREN_VARY)))
                for n in range(ours.size)
                if chance.random() >= ours.away
            ]
        )
    return days


def as_built(ours: Class, days: Days) -> float:
    """The real scoring, in the harder case where no teacher has marked anyone absent."""
    figures = (
        day_of(date(2027, 3, n), 0, each, ours.size, TERMS) for n, each in enumerate(days, 1)
    )
    return working_of(figures, TERMS).score


def totals(ours: Class, days: Days) -> float:
    return sum(map(sum, days))


def absent_as_zero(ours: Class, days: Days) -> float:
    return totals(ours, days) / ours.size


def every_day(ours: Class, days: Days) -> float:
    return sum(fmean(each) for each in days if each)


def shares(
    classes: dict[str, Class],
    rates: Rates,
    contests: int,
    score: Callable[[Class, Days], float] = as_built,
) -> Counter[str]:
    """Each class's share of the wins, with ties split. `tied` is the share of tied contests."""
    chance, won = Random(1), Counter()
    for _contest in range(contests):
        scores = {
            name: score(each, play_week(each, rates, chance)) for name, each in classes.items()
        }
        winners = [name for name in scores if scores[name] == max(scores.values())]
        for name in winners:
            won[name] += 1 / len(winners) / contests
        won["tied"] += (len(winners) > 1) / contests
    return won


def against_three(ours: Class, usual: Class = USUAL) -> dict[str, Class]:
    return {"ours": ours, "second": usual, "third": usual, "fourth": usual}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--contests", type=int, default=4000)
    parser.add_argument("--minutes", type=int, default=20)
    given = parser.parse_args()
    rates, ways = measure_rates(given.minutes), (as_built, totals, absent_as_zero, every_day)
    for grade, games in rates.items():
        places = (f"{fmean(place):.1f}" for place in zip(*games, strict=True))
        print(f"Grade {grade}, {len(games)} games, stars a minute:", *places)
    print(" " * 16, *(f"{each.__name__:>15}" for each in ways))
    found = [shares(EQUAL_EFFORT, rates, given.contests, each) for each in ways]
    for name in (*EQUAL_EFFORT, "tied"):
        print(f"{name:16}", *(f"{each[name]:15.0%}" for each in found))
    for name, ours in ONE_IN_FOUR.items():
        found = [shares(against_three(ours), rates, given.contests, each) for each in ways]
        print(f"{name:16}", *(f"{each['ours']:15.0%}" for each in found))
    for minutes in (30, 40, 60):
        long = {name: replace(each, minutes=minutes) for name, each in EQUAL_EFFORT.items()}
        won = shares(long, rates, given.contests)
        print(f"{minutes} minutes a lesson:", ", ".join(f"{name} {won[name]:.0%}" for name in won))


if __name__ == "__main__":
    main()
