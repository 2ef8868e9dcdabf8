"""The facts and words that work and checks are chosen from, the easiest first."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from math import inf
from statistics import median

from games.dice import Dice
from games.levels.difficulty import Item, Subject, item_of
from games.numbers.skills import FACTS
from games.options import skill_keys
from games.words.dictionary import GRADES
from games.words.features import FEATURES, words_with

LIST = "list"
"""The key of the skill that means "this week's spelling list"."""
TYPICAL_WORDS = 48


def items_of(subject: Subject, texts: Iterable[str]) -> tuple[Item, ...]:
    found = filter(None, (item_of(subject, text) for text in texts))
    return tuple(sorted(set(found), key=lambda each: (each.difficulty, each.name)))


def skills_in(subject: Subject) -> tuple[str, ...]:
    return tuple(FACTS) if subject == "arithmetic" else FEATURES


def chosen_in(subject: Subject, skills: str) -> tuple[str, ...]:
    """The keys in `skills` that belong to the subject."""
    known = {*skills_in(subject), *([LIST] if subject == "spelling" else [])}
    return tuple(key for key in skill_keys(skills) if key in known)


@cache
def pool(subject: Subject, skill: str = "") -> tuple[Item, ...]:
    """One skill's items, or all the subject's."""
    if not skill:
        return items_of(subject, (e.name for s in skills_in(subject) for e in pool(subject, s)))
    if subject == "arithmetic":
        return items_of(subject, map(str, FACTS[skill]))
    return items_of(subject, words_with(skill, GRADES[-1]))


def typical(subject: Subject, skill: str) -> tuple[Item, ...]:
    """The items that stand for a skill. A spelling feature uses only its easiest words."""
    return pool(subject, skill)[: None if subject == "arithmetic" else TYPICAL_WORDS]


@cache
def difficulty_of(subject: Subject, skill: str) -> float:
    """The median difficulty of a skill's typical items. Not for `LIST`, which changes weekly."""
    return median(each.difficulty for each in typical(subject, skill))


@cache
def ladder(subject: Subject) -> tuple[Item, ...]:
    """Every item that a check can ask: the skills' items, and products above 100.

    Smaller products outside the tables are left out, because the reports would count them towards
    the standard for recalling products quickly.
    """
    if subject == "spelling":
        return pool(subject)
    longer = product(range(3, 10), (*range(13, 20), *range(23, 100, 11)))
    both_long = combinations((13, 14, 16, 17, 18, 19, 23, 24, 26, 27, 28, 29, 32), 2)
    beyond = (f"{a} * {b}" for a, b in (*longer, *both_long) if a * b > 100)
    return items_of(subject, (*(each.name for each in pool(subject)), *beyond))


def between(items: tuple[Item, ...], low: float, high: float, least: int) -> tuple[Item, ...]:
    """The items from `low` to `high` in difficulty, with the nearest added to make up `least`."""
    start, end = (bisect_left(items, each, key=_difficulty) for each in (low, max(low, high)))
    while end - start < min(least, len(items)):
        below = low - items[start - 1].difficulty if start else inf
        above = items[end].difficulty - high if end < len(items) else inf
        start, end = (start - 1, end) if below <= above else (start, end + 1)
    return items[start:end]


def some(items: Sequence[Item], count: int, dice: Dice) -> Sequence[Item]:
    """`count` items, one from each equal stretch of the list, to span its difficulties."""
    if len(items) <= count:
        return items
    ends = (n * len(items) // count for n in range(count + 1))
    return [items[start + dice.below(end - start)] for start, end in pairwise(ends)]


def _difficulty(item: Item) -> float:
    return item.difficulty
