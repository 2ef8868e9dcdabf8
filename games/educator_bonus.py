"""Educator Bonus: the whole class races to make a number, and winners move to the back desks.

Each pair has nine cards, and all race to make the same target. `bonus.game` has the rules for rows,
rounds and places. Children see the game as Number Champions.

Rulings:
- Each pair is dealt from a deck of its own, afresh every round.
- With `equal_hands`, the hands differ, but all can make the target and are equally hard (see
  `bonus.deals`). If `TARGET_TRIES` targets in a row cannot be made, hands are dealt at random.
"""

from dataclasses import dataclass

from games.bonus.deals import MOST_CARDS_COUNTED, equal_hands
from games.bonus.game import BonusGame, BonusRules
from games.cards import Face, numbered
from games.dice import Dice
from games.numbers.leaning import LEAN_CHANCE
from games.numbers.rules import as_printed, presets_for
from games.options import BadOptions, Variation, gettext_noop
from games.race.sums import SumRace, SumRaceRules
from games.views import Picture, Target

TARGET_TRIES = 30
TARGET_CARDS = 12


@dataclass(frozen=True, kw_only=True)
class EducatorBonusRules(BonusRules, SumRaceRules):
    @property
    def suits_tables(self) -> bool:
        return super().suits_tables and not self.keep_hands

    def check(self) -> None:
        super().check()
        if self.equal_hands and self.any_prime:
            raise BadOptions(
                gettext_noop("For OY! cards that are any prime, turn equally hard hands off.")
            )
        if self.equal_hands and self.fewest_cards > MOST_CARDS_COUNTED:
            raise BadOptions(
                gettext_noop("For answers of four cards or more, turn equally hard hands off.")
            )


class EducatorBonus(BonusGame[EducatorBonusRules], SumRace[EducatorBonusRules]):
    slug = "educator-bonus"
    name = "Educator Bonus"
    childs_name = gettext_noop("Number Champions")
    summary = gettext_noop("The whole class, in pairs. Win a round to move to the back desk.")
    picture = "🪑"
    rules = EducatorBonusRules
    presets = presets_for(EducatorBonusRules)
    variations = (
        Variation(gettext_noop("Fastest wins"), {"judge": "fastest"}),
        Variation(gettext_noop("Most cards wins"), {"judge": "most-cards"}),
        as_printed(EducatorBonusRules),
    )

    def fair_deal(
        self, rules: EducatorBonusRules, deck: list[Face], seats: int, first_id: int, dice: Dice
    ) -> tuple[Target, list[list[Face]] | None]:
        if (facts := self.focus(rules)) and dice.chance(LEAN_CHANCE):
            # The target is the fact's answer, even where the deck has no such card.
            fact = dice.pick(facts)
            target = Target(fact.value, numbered([Face(fact.value)], first_id))
            planted, more = [Face(fact.left), Face(fact.right)], rules.hand - 2
            if not rules.equal_hands:
                hands = ([*planted, *dice.sample(deck, more)] for _ in range(seats))
                return target, list(map(dice.shuffled, hands))
            if dealt := equal_hands(rules, deck, fact.value, seats, dice, planted):
                return target, dealt
        for _ in range(TARGET_TRIES):
            turn = self.turn_target(rules, numbered(dice.sample(deck, TARGET_CARDS), first_id))
            assert turn is not None, "a deck has only ten cards worth 0"
            target = turn[0]
            if not rules.equal_hands:
                break
            if dealt := equal_hands(rules, deck, target.number, seats, dice):
                return target, dealt
        return target, None

    def how_to_play(self, rules: EducatorBonusRules) -> tuple[Picture, ...]:
        return (*super().how_to_play(rules), rules.how_to_win)
