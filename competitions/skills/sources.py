"""The facts and words that a child's practice is picked from."""

from collections.abc import Callable, Sequence

from competitions.skills.child import ChildProfile, SubjectProfile, any_word
from games.dice import Dice
from games.levels.difficulty import Item
from games.levels.model import Level
from games.levels.pools import between, items_of, ladder, pool, some
from games.levels.work import ABOVE, BELOW, FIRST_TABLES

KINDERGARTEN_SKILLS = ("adding-to-ten", "subtracting-to-ten")
FEWEST_IN_REACH = 24
PRINTED_SHARE = {"+": 0.8, "-": 0.3, "*": 0.8, "/": 0.3}
"""By sign, the share of unseen facts that a worksheet picks from.

Fewer subtractions and divisions are kept, because there are two for each sum or product.
"""
WORDS_WEIGHED = 60
"""How many words to sample, from the thousands that suit a level."""
WORD_CARDS = range(2, 14)
"""The lengths of word that a hand can hold."""


class Facts:
    """Picks one child's facts for one day."""

    def __init__(self, child: ChildProfile, today: int, dice: Dice) -> None:
        ours = child.numbers
        self._picker, self._dice = ours.picker(today, dice), dice
        self._in_reach = _facts_in_reach(ours)
        self._chosen = list(dict.fromkeys(e for key in ours.keys for e in pool("arithmetic", key)))
        self._older = [each for each in self._in_reach if each.name in ours.memories]

    def to_check(self, count: int) -> list[str]:
        """Facts for a check. With chosen skills, a third are still reviews of other facts."""
        if not self._chosen:
            return self._picker.take(count, self._in_reach)
        older = self._picker.take(count // 3, (e for e in self._older if e not in self._chosen))
        return [*older, *self._picker.take(count - len(older), self._chosen)]

    def to_print(self, count: int) -> list[str]:
        """Facts for a worksheet. Paper leaves no record, so a random sample keeps sheets varied."""
        older = set(self._older)
        kept = [e for e in self._in_reach if e in older or self._dice.chance(PRINTED_SHARE[e.sign])]
        if self._chosen or len(kept) < count:
            return self.to_check(count)
        return self._picker.take(count, kept)

    def to_deal(self, count: int) -> list[str]:
        """Facts for a game. Each must belong to a skill, or no deck can be built for it."""
        return self._picker.take(count, self._chosen or (e for e in self._in_reach if e.skills))


def _facts_in_reach(ours: SubjectProfile) -> list[Item]:
    """Facts up to a grade above the child's level.

    As on a level field, kindergarten stays within ten, and there are no new times tables below
    grade 3.
    """
    level, facts = ours.level, ladder("arithmetic")
    if level.grade == "K":
        facts = tuple(e for e in facts if not set(e.skills).isdisjoint(KINDERGARTEN_SKILLS))
    return [
        each
        for each in between(facts, facts[0].difficulty, level.value + ABOVE, FEWEST_IN_REACH)
        if each.sign in "+-" or level.value >= FIRST_TABLES or each.name in ours.memories
    ]


class Words:
    """Picks one child's words for one day."""

    def __init__(self, child: ChildProfile, today: int, dice: Dice) -> None:
        ours, level = child.words, child.words.level
        self._picker = ours.picker(today, dice)
        self._listed = items_of("spelling", child.listed)
        # A five-year-old may not read yet, so has only the words that the teacher gives.
        at_level = child.in_english and level.grade != "K"
        pools = [pool("spelling", key) for key in ours.keys if child.in_english]
        self._chosen = _near(pools, level, child.allowed, dice)
        if not (pools or self._listed) and at_level:
            self._chosen = _near([pool("spelling")], level, child.allowed, dice)
        met = (word for word in ours.memories if word not in child.listed and child.allowed(word))
        self._older = [
            each
            for each in items_of("spelling", met)
            if ours.memories[each.name].lateness(today) >= 1
            and (
                ours.memories[each.name].owed
                or each.name in child.listed_before
                or (at_level and each.skills and each.difficulty <= level.value + ABOVE)
            )
        ]

    def take(self, count: int, fits: Callable[[str], bool] = any_word) -> list[str]:
        """Up to two in five are older words that are due. The list and chosen skills share the
        rest.

        The list is never made easier, so a hard list takes a child below three right in four.
        """
        listed, chosen, older = (
            [each for each in items if fits(each.name)]
            for items in (self._listed, self._chosen, self._older)
        )
        room = max(1, count * 2 // 5) if listed or chosen else count
        back = self._picker.owed(room, older)
        back += self._picker.take(room - len(back), (e for e in older if e.name not in back))
        left = count - len(back)
        new = self._picker.take(left - left // 2 if chosen else left, listed)
        new += self._picker.take(left - len(new), (e for e in chosen if e.name not in new + back))
        return [*new[:1], *back, *new[1:]]

    def to_deal(self, count: int) -> list[str]:
        return self.take(count, lambda word: len(word) in WORD_CARDS)


def _near(
    pools: Sequence[tuple[Item, ...]], level: Level, allowed: Callable[[str], bool], dice: Dice
) -> list[Item]:
    low, high = level.value - BELOW, level.value + ABOVE
    near = (between(each, low, high, FEWEST_IN_REACH) for each in pools)
    drawn = (item for each in near for item in some(each, WORDS_WEIGHED // len(pools), dice))
    return [each for each in dict.fromkeys(drawn) if allowed(each.name)]
