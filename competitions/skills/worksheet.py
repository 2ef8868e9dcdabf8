"""Picks the facts and words for one child's printed practice sheet."""

from dataclasses import replace
from hashlib import sha256
from itertools import cycle, islice
from typing import NamedTuple

from competitions.skills.child import ChildProfile
from competitions.skills.sources import Facts, Words
from games.dice import Dice
from games.numbers.facts import Fact

USUAL_SIZE, LARGE_PRINT_SIZE = (30, 10), (12, 6)
"""How many facts and words fill a page."""
_CODE_LETTERS = "ACEFHJKMNPRTWXY3479"
"""Letters and digits that are hard to mistake for each other."""


class Worksheet(NamedTuple):
    facts: tuple[Fact, ...]
    """In their printed form: the numbers of a sum or a product can be in either order."""
    words: tuple[str, ...]
    large_print: bool

    @property
    def code(self) -> str:
        """Printed on the page and on its key, to show that they belong together."""
        digest = sha256(",".join(map(str, self.facts)).encode()).digest()
        return "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest[:4])


def plan_sheet(child: ChildProfile, large_text: bool, today: int, dice: Dice) -> Worksheet:
    """A child at kindergarten level gets large print, even without `large_text`."""
    large = large_text or child.numbers.level.grade == "K"
    most_facts, most_words = LARGE_PRINT_SIZE if large else USUAL_SIZE
    picked = dice.shuffled(Facts(child, today, dice).to_print(most_facts))
    # One table has too few facts to fill a page, so they come round again.
    facts = islice(cycle(filter(None, map(Fact.read, picked))), most_facts)
    written = [
        Fact(fact.right, fact.sign, fact.left) if fact.sign in "+*" and dice.chance(0.5) else fact
        for fact in facts
    ]
    # Of a list that is too long for the page, each day has a different part.
    known = {word for word, each in child.words.memories.items() if not each.missed}
    listed = sorted(dice.shuffled(child.listed), key=known.__contains__)[:most_words]
    words = Words(replace(child, listed=listed), today, dice).take(most_words)
    return Worksheet(tuple(dice.shuffled(written)), tuple(words), large)
