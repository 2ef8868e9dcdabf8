"""How hard each fact and word is, on the grade scale: K runs from 0 to 1, and grade 3 from 3 to 4.

An item's difficulty is the level at which a child has learned it, and follows the order in which
schools teach. Its effort is how easy it is to slip on once learned: children of any age miss 7 * 8
more often than 2 * 3, and 9 - 4 more often than 9 - 8.
"""

from collections import defaultdict
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from games.inputs import MOST_LETTERS
from games.numbers.facts import Fact
from games.numbers.skills import FACTS
from games.words.dictionary import GRADES, MARKS, english
from games.words.features import features_of

Subject = Literal["arithmetic", "spelling"]

# From 0 for a factor that needs no learning, to 1 for those that are learned last.
_FACTORS = dict(enumerate((0, 0, 0.15, 0.45, 0.5, 0.3, 0.9, 1, 1, 0.9, 0.1, 0.45, 1.2)))
# The grade by which each feature is usually taught.
_FEATURES = {
    "short-vowels": 0.0,
    "digraphs": 1.0,
    "blends": 1.1,
    "silent-e": 1.5,
    "tricky": 1.8,
    "vowel-teams": 1.9,
    "r-controlled": 2.0,
    "affixes": 2.1,
    "other-vowels": 2.4,
    "doubling": 2.7,
    "dropping-e": 2.9,
    "y-to-i": 3.2,
}


class Item(NamedTuple):
    name: str
    """The word, or the fact with a sum's or a product's smaller number first."""
    difficulty: float
    effort: float
    """How easy it is to slip on once learned, from 0 to 1."""
    sign: str
    """A fact's operation. Empty for a word."""
    skills: tuple[str, ...]


@lru_cache(maxsize=16384)
def item_of(subject: Subject, text: str) -> Item | None:
    """None for anything that is not a fact, in arithmetic, or a word, in spelling."""
    if subject == "arithmetic":
        if (fact := Fact.read(text)) is None:
            return None
        return Item(str(fact), *_of_fact(fact), fact.sign, _skills().get(fact, ()))
    letters = [each for each in text if each not in MARKS]
    if len(text) > MOST_LETTERS or not "".join(letters).isalpha():
        return None
    return Item(text, _of_word(text), min(1, 0.1 * len(text)), "", features_of(text))


@cache
def _skills() -> dict[Fact, tuple[str, ...]]:
    found: dict[Fact, tuple[str, ...]] = defaultdict(tuple)
    for skill, facts in FACTS.items():
        for fact in facts:
            found[fact] += (skill,)
    return dict(found)


def _of_fact(fact: Fact) -> tuple[float, float]:
    """Its difficulty and effort. - and / are a little harder than the + and * that they undo."""
    undoes = fact.sign in "-/"
    small, large = sorted((fact.right, fact.value if undoes else fact.left))
    difficulty, effort = (_of_parts if fact.sign in "+-" else _of_factors)(small, large)
    return difficulty + 0.35 * undoes, min(1, effort + 0.25 * undoes)


def _of_parts(small: int, large: int) -> tuple[float, float]:
    whole = small + large
    # Counting on by one or two is easy, and doubles and tens are learned by heart.
    steps = min(small, 2 if large in (small, 10) else 3)
    effort = (0, 0.15, 0.45, 0.55)[steps]
    carry = 0.5 * (small % 10 + large % 10 > 10)
    if whole <= 20:
        return -0.45 + 0.25 * steps + 0.07 * whole + carry, effort
    digits = 0.3 * (small > 10) + 0.8 * (whole > 40) + (whole > 100)
    return 1.6 + 0.25 * steps + carry + digits, effort


def _of_factors(small: int, large: int) -> tuple[float, float]:
    if large <= 12 or small <= 1:
        one, other = _FACTORS.get(small, 0), _FACTORS.get(large, 0)
        return 2.6 + one * other + 0.4 * max(one, other), one * other
    # Past the tables, it has to be worked out in steps.
    if small <= 12:
        return 3.6 + 1.5 * _FACTORS[small] + 0.3 * min(large - 12, 50) ** 0.5, 1
    return 6.6 + 0.08 * min(small + large - 26, 40), 1


def _of_word(word: str) -> float:
    """Its difficulty, from its length, its hardest feature and the grade that knows its meaning."""
    known = english().suggest.get(word)
    grade = GRADES.index(known) if known else min(len(GRADES), 0.5 * len(word))
    hardest = max((_FEATURES[each] for each in features_of(word)), default=0.25 * len(word))
    return 0.1 + 0.45 * grade + 0.42 * (len(word) - 3) + 0.5 * hardest
