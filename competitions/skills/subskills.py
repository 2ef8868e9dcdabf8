"""Bonds, doubles and dividing by one number: skills whose facts belong to wider ones too."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from competitions.skills.catalogue import SKILLS
from games.numbers.facts import Fact
from games.numbers.skills import FACTS

BONDS = ("10", "20")
AIMED_AT = "@"
"""Reports append "@10" or "@20" to the slip of a wrong addition with that target."""
MOST_OF = 2 / 3
_NARROW = {key: frozenset(FACTS[key]) for key, skill in SKILLS.items() if skill.within}


@lru_cache(maxsize=4096)
def narrow_skills(item: str, slip: str = "") -> tuple[str, ...]:
    """The subskills that an answer shows. Playing 6 + 3 for a target of 10 is a missed bond."""
    fact, (_, _, aim) = Fact.read(item), slip.partition(AIMED_AT)
    missed = f"bonds-{aim}" if fact else ""
    return tuple(key for key, facts in _NARROW.items() if fact in facts or key == missed)


def widest(keys: Collection[str]) -> list[str]:
    """The keys, without any skill that a wider one among them contains."""
    return [key for key in keys if not any(each in keys for each in SKILLS[key].within)]


def each_once(weak: Iterable[str], missed: Callable[[str], Counter[str]]) -> list[str]:
    """Keeps one of each overlapping pair: the narrow skill if it has most of the wide one's errors,
    and otherwise the wide one."""
    kept = list(weak)
    for key in [each for each in kept if SKILLS[each].within]:
        errors = missed(key)
        for wider in (each for each in SKILLS[key].within if each in kept):
            if (errors & missed(wider)).total() >= MOST_OF * missed(wider).total():
                kept.remove(wider)
    return widest(kept)
