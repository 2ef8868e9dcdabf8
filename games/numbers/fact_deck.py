"""A deck made of the facts of a skill, for the games that play through one deck."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, cycle, islice
from typing import Any, ClassVar, TypeVar

from games.cards import Cards, Face, repeated, sifted
from games.copying import replace
from games.dice import Dice
from games.flow.state import State
from games.game import Seating
from games.numbers.facts import Fact
from games.numbers.game import NumberGame
from games.numbers.leaning import towards_facts
from games.numbers.rules import SkillRules

R = TypeVar("R", bound=SkillRules)
Numbers = Callable[[Fact], Iterable[int]]


def all_three(fact: Fact) -> tuple[int, int, int]:
    return fact.left, fact.right, fact.value


def question(fact: Fact) -> tuple[int, int]:
    return fact.left, fact.right


class FactDeckGame(NumberGame[R]):
    """Deals a deck of the skills' facts, with no OY! cards, or the printed deck if no skills."""

    deck_facts: ClassVar[int] = 30
    """How many facts the deck is made of. Thirty make 90 cards, like the printed deck."""

    def start(self, rules: R, seating: Seating, seed: str) -> State[Any, R]:
        if rules.practised:
            picked = tuple(islice(cycle(_picked(seating)), self.deck_facts))
            chosen = picked or spread(
                rules.facts, rules.focus, self.deck_facts, Dice(seed, "facts")
            )
            rules = replace(rules, deck_facts=chosen)
        state: State[Any, R] = super().start(rules, seating, seed)
        return state

    def numbers(self, rules: R) -> Iterable[int]:
        """The numbers on the cards of a skill's deck."""
        return chain.from_iterable(map(all_three, rules.deck_facts))

    def deck(self, rules: R, at_least: int = 0) -> list[Face]:
        if not rules.deck_facts:
            return super().deck(rules, at_least)
        return repeated([Face(number) for number in self.numbers(rules)], at_least)

    def favouring(self, rules: R, stock: Cards, held: Cards, count: int, dice: Dice) -> Cards:
        if rules.practised:
            weak = [fact for fact in rules.deck_facts if str(fact) in rules.focus]
            return towards_facts(stock, held, count, weak, dice)
        return super().favouring(rules, stock, held, count, dice)


def _picked(seating: Seating) -> list[Fact]:
    """In a child's own practice, the deck has only the facts that were picked for them."""
    work = seating.handicap(0).work
    return list(filter(None, map(Fact.read, work.items))) if work and work.in_turn else []


def spread(facts: Sequence[Fact], focus: Sequence[str], count: int, dice: Dice) -> tuple[Fact, ...]:
    """`count` facts, taking each sign in turn. None repeats until all with its sign are used."""
    ordered = sorted(dice.shuffled(facts), key=lambda fact: str(fact) not in focus)
    signs = dict.fromkeys(fact.sign for fact in ordered)
    by_sign = [cycle([fact for fact in ordered if fact.sign == sign]) for sign in signs]
    return tuple(islice(map(next, cycle(by_sign)), count))


def completing(
    stock: Cards, held: Cards, count: int, facts: Iterable[Fact], numbers: Numbers = all_three
) -> Cards:
    """The stock, with the cards on top that finish the first fact within `count` of `held`."""
    have, there = (Counter(card.value for card in cards) for cards in (held, stock))
    for fact in facts:
        missing = Counter(numbers(fact)) - have
        if 0 < missing.total() <= count and missing <= there:
            return on_top(stock, missing.elements())
    return stock


def on_top(stock: Cards, numbers: Iterable[int]) -> Cards:
    """The stock, with a card for each of these numbers brought to the top."""
    wanted, rest = sifted(stock, Counter(numbers), lambda card: card.value)
    return (*wanted, *rest)
