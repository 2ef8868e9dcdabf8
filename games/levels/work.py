"""The work for a seat, from the levels of the one, two or three children who share it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from statistics import fmean

from games.dice import Dice
from games.inputs import Work
from games.levels.difficulty import Item
from games.levels.model import AIM, Level, grade_at
from games.levels.pools import (
    LIST,
    between,
    chosen_in,
    difficulty_of,
    items_of,
    pool,
    skills_in,
    some,
    typical,
)
from games.numbers.facts import Fact

MOST_ITEMS = 48
BELOW, ABOVE = 1.75, 1.0
"""How many grades below and above the level a seat's items may be."""
FIRST_TABLES = 3
"""The first grade whose work is multiplying and dividing, as its preset's is."""
KINDERGARTEN_REACH = 1.25
"""The hardest skill for kindergarten. Skills within ten are easier than this."""
PAST_FIVE = 8
"""Kindergarten's work is every fact within five, and this many others within ten."""
ALIKE = 0.5
"""A skill still suits a child if it is at most this many grades above their chosen skills."""
MOST_ABOVE_LOWEST = 1.0


def work_for(
    levels: Sequence[Level],
    skills: str = "",
    listed: Iterable[str] = (),
    seed: str = "",
    allowed: Callable[[str], bool] | None = None,
) -> Work:
    """The work for children with these levels, all in one subject. Other skills are ignored.

    Children who share get work between their levels, at most a grade above the lowest.
    """
    subject, value, dice = levels[0].subject, _shared(levels), Dice("work", seed)
    ours = items_of(subject, listed)
    pools = {k: ours if k == LIST else pool(subject, k) for k in chosen_in(subject, skills)}
    pools = {key: items for key, items in pools.items() if items}
    if pools:
        sources = list(pools.values())
    elif subject == "arithmetic" and grade_at(value) == "K":
        first = (*_with_wholes(2, 5), *some(_with_wholes(6, 10), PAST_FIVE, dice))
        sources = [items_of(subject, (each.name for each in first))]
    elif subject == "arithmetic":
        signs = "+-" if value < FIRST_TABLES else "*/"
        sources = [tuple(each for each in pool(subject) if each.sign in signs)]
    else:
        sources = [pool(subject)]
    share = -(-MOST_ITEMS // len(sources))
    found: list[Item] = []
    for source in sources:
        near = source if source is ours else between(source, value - BELOW, value + ABOVE, share)
        drawn = some(near, share, dice)
        found += (each for each in drawn if allowed is None or allowed(each.name))
    kept = dice.shuffled(dict.fromkeys(found))[:MOST_ITEMS]
    chances = dict(zip((each.name for each in kept), _chances(levels, kept), strict=True))
    items = tuple(sorted(chances, key=lambda name: (-chances[name], name)))
    start = min(range(len(items)), key=lambda n: abs(chances[items[n]] - AIM), default=0)
    return Work(grade_at(value), ",".join(pools), items, start)


def skills_for(levels: Sequence[Level], most: int = 3) -> str:
    """The skills in which they are nearest to three right in four, with commas between."""
    subject = levels[0].subject

    def distance(skill: str) -> float:
        items = typical(subject, skill)
        spread = items[:: max(1, len(items) // 6)]
        return abs(fmean(_chances(levels, spread)) - AIM)

    suitable = (key for key in skills_in(subject) if all(suits(key, each) for each in levels))
    return ",".join(sorted(suitable, key=distance)[:most])


def suits(skill: str, level: Level, chosen: Iterable[str] = ()) -> bool:
    """Whether the skill is easy enough, given a child's chosen skills or else their level."""
    if skill == LIST:
        return True
    subject = level.subject
    reach = max(
        (difficulty_of(subject, key) + ALIKE for key in chosen if key != LIST),
        default=KINDERGARTEN_REACH if level.grade == "K" else level.value + ABOVE,
    )
    return difficulty_of(subject, skill) <= reach


@cache
def _with_wholes(least: int, most: int) -> tuple[Item, ...]:
    """The facts of adding and subtracting whose largest number is in this range."""
    facts = ((each, Fact.read(each.name)) for each in pool("arithmetic") if each.sign in "+-")
    return tuple(each for each, f in facts if f and least <= max(f.left, f.value) <= most)


def _shared(levels: Sequence[Level]) -> float:
    values = [each.value for each in levels]
    return min(fmean([*values, min(values)]), min(values) + MOST_ABOVE_LOWEST)


def _chances(levels: Sequence[Level], items: Sequence[Item]) -> list[float]:
    by_item = zip(*(each.chances(items) for each in levels), strict=True)
    return [(sum(each) + min(each)) / (len(each) + 1) for each in by_item]
