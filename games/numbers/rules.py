"""The options that number games share, and the grade presets that set them in one tap.

`tables` plays as if those times tables were the chosen skills. It is ignored if `skills` is set, or
if another option asks for a different game (see `suits_tables`).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from games.flow.state import MatchRules
from games.numbers.facts import Fact
from games.numbers.skills import FACTS, TABLES, facts_of
from games.options import (
    BadOptions,
    Choice,
    Rules,
    Switch,
    Value,
    Variation,
    Whole,
    gettext_noop,
    presets_from,
)

OPERATIONS = Choice(
    gettext_noop("Operations"),
    {"+": "+", "+-": "+ −", "+-*": "+ − ×", "+-*/": "+ − × ÷", "+-*/^r": "+ − × ÷ xʸ √"},
)
TARGETS = Choice(
    gettext_noop("Target"),
    {
        "card": gettext_noop("One card"),
        "sum": gettext_noop("Two cards added"),
        "product": gettext_noop("Two cards multiplied"),
        "three-cards": gettext_noop("Two multiplied, and a third added"),
        "fraction": gettext_noop("Two cards as a fraction"),
    },
)
TABLE_SETS = {
    "none": (),
    "first": (2, 3, 4, 5, 10),
    "all": tuple(TABLES),
    "hard": (6, 7, 8, 9, 11, 12),
}
TIMES_TABLES = Choice(
    gettext_noop("Answers must multiply or divide"),
    {
        "none": gettext_noop("No: any sum will do, as printed"),
        "first": gettext_noop("In the 2, 3, 4, 5 and 10 times tables"),
        "all": gettext_noop("In every table up to the highest card"),
        "hard": gettext_noop("In the 6, 7, 8, 9, 11 and 12 times tables"),
    },
)
OY_VALUE = Whole(gettext_noop("The OY! card is worth"), 0, 100)
FEWEST = Whole(gettext_noop("Fewest cards in an answer"), 2, 5)
FACT_SIZE = Whole(gettext_noop("Cards in a fact"), 3, 5)


@dataclass(frozen=True, kw_only=True)
class DeckRules(MatchRules):
    dots: Annotated[bool, Switch(gettext_noop("Dots on the cards"))] = False
    lowest: Annotated[int, Whole(gettext_noop("Lowest card"), 0, 13)] = 0
    highest: Annotated[int, Whole(gettext_noop("Highest card"), 3, 16)] = 16
    minus_cards: Annotated[bool, Switch(gettext_noop("Minus cards"))] = False

    def oy_cards(self) -> tuple[tuple[int, ...], bool]:
        """The values of the OY! cards, and whether they are wild."""
        return (1,), True

    def check(self) -> None:
        super().check()
        if self.highest - self.lowest < 3:
            raise BadOptions(gettext_noop("The highest card must be at least 3 above the lowest."))


@dataclass(frozen=True, kw_only=True)
class NumberRules(DeckRules):
    operations: Annotated[str, OPERATIONS] = "+-"

    @property
    def suits_tables(self) -> bool:
        """Whether `tables` applies. Not if an option asks for other cards, signs or targets."""
        return self.operations in ("+-*", "+-*/") and not self.minus_cards

    def check_adding(self, added: int, largest: int) -> None:
        """Refuses an adding-only game in which `added` low cards reach the `largest` target."""
        if self.skills:
            return
        if self.operations == "+" and not self.minus_cards and self.lowest * added >= largest:
            raise BadOptions(
                gettext_noop(
                    "With adding alone, the lowest cards already pass the targets. "
                    "Lower the lowest card, or allow subtracting."
                )
            )


@dataclass(frozen=True, kw_only=True)
class SkillRules(NumberRules):
    """The options of the games that can deal for chosen skills."""

    tables: Annotated[str, TIMES_TABLES] = "none"
    deck_facts: tuple[Fact, ...] = ()
    """Not an option: the facts that this match's deck is made of, in a `FactDeckGame`."""

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        return tuple(FACTS)

    @cached_property
    def practised(self) -> str:
        """The skills that every answer must use: the chosen ones, or else those of `tables`."""
        if self.skills or not self.suits_tables:
            return self.skills
        kinds = ("times", "divide") if "/" in self.operations else ("times",)
        tables = [n for n in TABLE_SETS[self.tables] if self.lowest <= n <= self.highest]
        return ",".join(f"{kind}-{n}" for kind in kinds for n in tables)

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """The facts to deal for `practised`. With `tables`, both factors are among the cards."""
        if self.skills:
            return facts_of(self.skills)
        cards = range(self.lowest, self.highest + 1)
        return tuple(
            fact
            for fact in facts_of(self.practised)
            if fact.right in cards and min(fact.left, fact.value) in cards
        )


@dataclass(frozen=True, kw_only=True)
class ValueRules(NumberRules):
    """The options of the games in which an OY! card has a fixed value, or is any prime."""

    oy_value: Annotated[int, OY_VALUE] = 1
    any_prime: Annotated[bool, Switch(gettext_noop("The OY! card is any prime instead"))] = False

    @property
    def suits_tables(self) -> bool:
        return super().suits_tables and not self.any_prime

    def oy_cards(self) -> tuple[tuple[int, ...], bool]:
        return ((2, 3, 5, 7, 11), True) if self.any_prime else ((self.oy_value,), False)


@dataclass(frozen=True, kw_only=True)
class TargetRules(SkillRules, ValueRules):
    target: Annotated[str, TARGETS] = "card"

    @property
    def suits_tables(self) -> bool:
        return super().suits_tables and self.target == "card"

    @property
    def largest_target(self) -> int:
        return self.highest * (1 if self.target == "card" else 2)

    def check(self) -> None:
        super().check()
        if self.target in ("product", "three-cards") and "*" not in self.operations:
            raise BadOptions(
                gettext_noop(
                    "A multiplied target is out of reach without multiplication. Add × to the "
                    "operations, or choose another target."
                )
            )
        if self.target == "fraction" and "/" not in self.operations:
            raise BadOptions(
                gettext_noop(
                    "A fraction is out of reach without division. Add ÷ to the operations, or "
                    "choose another target."
                )
            )


def _preset(highest: int, operations: str, tables: str, seconds: int) -> dict[str, Value]:
    return {
        "lowest": 0,
        "highest": highest,
        "operations": operations,
        "target": "card",
        "tables": tables,
        "dots": operations == "+-" and highest <= 10,
        "round_seconds": seconds,
        "turn_seconds": seconds + 15,
        "card_seconds": seconds // 10,
    }


# No preset has minus cards: schools teach arithmetic with negatives after grade 6.
# Grade 3 has the Common Core's facts within 100. Grade 4 adds England's elevens and twelves.
PRESETS: Mapping[str, Mapping[str, Value]] = {
    "K": _preset(5, "+-", "none", 60) | {"hand": 5},
    "1": _preset(10, "+-", "none", 45) | {"hand": 6},
    "2": _preset(16, "+-", "none", 30),
    "3": _preset(10, "+-*/", "all", 45),
    "4": _preset(12, "+-*/", "all", 40),
    "5": _preset(16, "+-*/", "hard", 40),
    # A product with a 0 or a 1 in it is no target for this age.
    "6": _preset(12, "+-*/", "hard", 45) | {"lowest": 2},
}


def as_printed(rules: type[Rules]) -> Variation:
    """The variation that restores the sheet's rules: its hand size, an open field and no skills."""
    usual = rules().as_dict()
    names = ("skills", "tables", "field", "hand")
    return Variation(gettext_noop("As printed"), {n: usual[n] for n in names if n in usual})


def presets_for(rules: type[Rules]) -> dict[str, dict[str, Value]]:
    """The grade presets, with only the options that these rules have."""
    return presets_from(PRESETS, rules)
