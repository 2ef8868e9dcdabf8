"""Flash OY!: cards are dealt face up. Call OY! when you see a fact, show it, and win its cards."""

from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.mechanics.flash import FlashGame, FlashRules
from games.numbers.game import NumberGame
from games.numbers.groups import may_hold_fact
from games.numbers.rules import FACT_SIZE, ValueRules, presets_for
from games.options import gettext_noop
from games.views import BuildSum, Call, Picture

MOST_IN_A_FACT = 6


@dataclass(frozen=True, kw_only=True)
class NumberFlashRules(FlashRules, ValueRules):
    fact_cards: Annotated[int, FACT_SIZE] = 3

    def check(self) -> None:
        super().check()
        self.check_adding(self.fact_cards - 1, self.highest)


class NumberFlash(FlashGame[NumberFlashRules], NumberGame[NumberFlashRules]):
    slug = "number-flash"
    name = "Flash OY!"
    summary = gettext_noop("Cards appear one by one. Call OY! when you see a fact among them.")
    picture = "📸"
    grades = "K123456"
    skill = "facts"
    rules = NumberFlashRules
    presets = {
        grade: preset | {"show_seconds": 20 if grade in "K1" else 12}
        for grade, preset in presets_for(NumberFlashRules).items()
    }

    def fewest(self, rules: NumberFlashRules) -> int:
        return rules.fact_cards

    def call(self, rules: NumberFlashRules, size: int) -> Call:
        return Call("fact", size, rules.operations)

    def asked(self, rules: NumberFlashRules, size: int) -> BuildSum:
        return BuildSum(rules.operations, size, MOST_IN_A_FACT, ("pool",), "card")

    def is_showing(self, rules: NumberFlashRules, cards: Cards) -> bool:
        return may_hold_fact(cards, rules.fact_cards, rules.operations)

    def may_hold_answer(self, rules: NumberFlashRules, cards: Cards) -> bool:
        sizes = range(rules.fact_cards, min(len(cards), MOST_IN_A_FACT) + 1)
        return any(may_hold_fact(cards, size, rules.operations) for size in sizes)

    def how_to_play(self, rules: NumberFlashRules) -> tuple[Picture, ...]:
        return (
            Picture.of("how.spot-fact", "👀 3 1 5 2"),
            Picture.of("how.call-first", "⚡ OY!"),
            Picture.of("how.show-fact", "3 + 2 = 5" if rules.fact_cards == 3 else "1 + 2 + 2 = 5"),
        )
