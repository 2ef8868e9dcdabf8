"""The A-B-C OY! deck, and Donkey Oaty's bags.

The deck has 105 letters, five OY! cards, and ten blanks that are usually left out. A card has one
character, so a pair such as "ch" takes two cards, and a script whose vowels are marks on other
letters cannot be played.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import log2
from typing import NamedTuple

from games.cards import Face
from games.words.dictionary import unaccented

LETTER_CARDS = 105
OY_CARDS = 5
BLANKS = 10
WILD = Face(0, oy=True, wild=True, letter="?")
VOWELS = "aeiouæøœαεηιουωаеиоуыэюяі"


class Letter(NamedTuple):
    letter: str
    cards: int
    points: int


Letters = tuple[Letter, ...]

# The sheet gives neither counts nor points. These follow the letters of children's short words.
ENGLISH: Letters = tuple(
    map(
        Letter,
        "abcdefghijklmnopqrstuvwxyz",
        (8, 2, 3, 6, 13, 2, 3, 3, 6, 1, 2, 6, 2, 5, 6, 3, 1, 7, 11, 6, 3, 1, 2, 1, 1, 1),
        (2, 4, 3, 2, 1, 4, 4, 3, 2, 7, 4, 2, 4, 2, 2, 3, 9, 2, 1, 2, 4, 6, 4, 8, 5, 8),
    )
)
MARK_BLANKS: Letters = (Letter("-", 5, 9), Letter("'", 5, 9))

RED_BAG = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyz",
        (4, 1, 1, 2, 6, 1, 1, 1, 3, 1, 1, 2, 1, 3, 3, 1, 1, 3, 4, 3, 2, 1, 1, 1, 1, 1),
        strict=True,
    )
)
WHITE_BAG = dict(
    zip("abcdeghilmnoprstuy", (5, 1, 2, 2, 7, 2, 1, 4, 3, 2, 3, 3, 2, 5, 2, 4, 2, 1), strict=True)
)


def faces_of(letters: Iterable[Letter]) -> list[Face]:
    return [Face(each.points, letter=each.letter) for each in letters for _ in range(each.cards)]


def vowels_in(alphabet: str) -> str:
    """The alphabet's vowels, or all its letters if none of them is in `VOWELS`."""
    found = (each for each in alphabet if unaccented(each)[:1] in set(VOWELS))
    return "".join(found) or alphabet


def vowel_blanks(letters: Letters) -> Letters:
    """The commonest vowels in turn, at their usual points."""
    vowels = vowels_in("".join(each.letter for each in letters))
    common = sorted((e for e in letters if e.letter in vowels), key=lambda each: -each.cards)[:5]
    return tuple(common[n % len(common)]._replace(cards=1) for n in range(BLANKS))


def shared_out(weights: Mapping[str, int], total: int, least: int) -> dict[str, int]:
    """Shares `total` cards in proportion to the weights, by Sainte-Laguë's method."""
    counts = dict.fromkeys(weights, least)
    for _ in range(total - least * len(weights)):
        counts[max(counts, key=lambda letter: weights[letter] / (2 * counts[letter] + 1))] += 1
    return counts


def bags_for(letters: Letters) -> tuple[Mapping[str, int], Mapping[str, int]]:
    """The red and white bags: as printed for A to Z, or else in proportion to the deck."""
    weights = {each.letter: each.cards for each in letters}
    if weights.keys() == RED_BAG.keys():
        return RED_BAG, WHITE_BAG
    red, white = (sum(bag.values()) for bag in (RED_BAG, WHITE_BAG))
    return shared_out(weights, red, 1), shared_out(weights, white, 0)


def letters_for(words: Sequence[str], most: int) -> Letters:
    """A deck for a language: its commonest letters, with more points for the rarer."""
    found = Counter(filter(str.isalpha, "".join(words)))
    weights = dict(found.most_common(most))
    counts, commonest = shared_out(weights, LETTER_CARDS, 1), max(weights.values())
    return tuple(
        Letter(letter, counts[letter], min(9, 1 + round(1.3 * log2(commonest / weights[letter]))))
        for letter in sorted(weights, key=lambda each: unicodedata.normalize("NFD", each))
    )
