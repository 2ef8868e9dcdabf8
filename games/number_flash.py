"""Flash OY!: cards are dealt face up. Call OY! when you see a fact, show it, and win its cards.

`mechanics.flash` has the rules. A fact has from `fact_cards` to `MOST_IN_A_FACT` cards.
"""

from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.dice import Dice
from games.mechanics.flash import FlashGame, FlashRules
from games.numbers.examples import example
from games.numbers.fact_deck import FactDeckGame, completing
from games.numbers.groups import may_hold
from games.numbers.leaning import LEAN_CHANCE
from games.numbers.practice import practising
from games.numbers.rules import FACT_SIZE, SkillRules, ValueRules, as_printed, presets_for
from games.options import gettext_noop
from games.views import BuildSum, Call, Picture

MOST_IN_A_FACT = 6


@dataclass(frozen=True, kw_only=True)
class NumberFlashRules(FlashRules, SkillRules, ValueRules):
    fact_cards: Annotated[int, FACT_SIZE] = 3

    def check(self) -> None:
        super().check()
        self.check_adding(self.fact_cards - 1, self.highest)


class NumberFlash(FlashGame[NumberFlashRules], FactDeckGame[NumberFlashRules]):
    slug = "number-flash"
    name = "Flash OY!"
    summary = gettext_noop("Cards appear one by one. Call OY! when you see a fact among them.")
    picture = "📸"
    family = "flip"
    grades = "K123456"
    skill = "facts"
    rules = NumberFlashRules
    presets = {
        grade: preset | {"show_seconds": 20 if grade in "K1" else 12}
        for grade, preset in presets_for(NumberFlashRules).items()
    }
    variations = (*FlashGame.variations, as_printed(NumberFlashRules))

    def fewest(self, rules: NumberFlashRules) -> int:
        return rules.fact_cards

    def favouring(
        self, rules: NumberFlashRules, stock: Cards, held: Cards, count: int, dice: Dice
    ) -> Cards:
        if rules.practised and dice.chance(LEAN_CHANCE):
            return completing(stock, held, 1, dice.shuffled(rules.deck_facts))
        return super().favouring(rules, stock, held, count, dice)

    def call(self, rules: NumberFlashRules, size: int) -> Call:
        return Call("fact", size, self.asked(rules, size).operations, skills=rules.practised)

    def asked(self, rules: NumberFlashRules, size: int) -> BuildSum:
        build = BuildSum(rules.operations, size, MOST_IN_A_FACT, ("pool",), "card")
        return practising(build, rules.practised)

    def is_showing(self, rules: NumberFlashRules, cards: Cards) -> bool:
        return may_hold(cards, self.asked(rules, rules.fact_cards), rules.fact_cards)

    def may_hold_answer(self, rules: NumberFlashRules, cards: Cards) -> bool:
        build = self.asked(rules, rules.fact_cards)
        sizes = range(build.fewest, min(len(cards), build.most) + 1)
        return any(may_hold(cards, build, size) for size in sizes)

    def how_to_play(self, rules: NumberFlashRules) -> tuple[Picture, ...]:
        spot, show = "3 1 5 2", "3 + 2 = 5" if rules.fact_cards == 3 else "1 + 2 + 2 = 5"
        if rules.practised:
            fact = example(rules)
            spot, show = f"{fact.left} {fact.value} {fact.right}", f"{fact} = {fact.value}"
        return (
            Picture.of("how.spot-fact", f"👀 {spot}"),
            Picture.of("how.call-first", "⚡ OY!"),
            Picture.of("how.show-fact", show),
        )
