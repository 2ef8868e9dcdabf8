"""A race to make a number."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from games.cards import Cards
from games.inputs import Handicap
from games.numbers.deck import turn_target
from games.numbers.game import NumberGame
from games.numbers.rules import FEWEST, TargetRules
from games.options import BadOptions, gettext_noop
from games.race.game import RaceGame
from games.race.state import RaceRules
from games.views import BuildSum, Message, Picture, Target


@dataclass(frozen=True, kw_only=True)
class SumRaceRules(RaceRules, TargetRules):
    fewest_cards: Annotated[int, FEWEST] = 2

    def check(self) -> None:
        super().check()
        if self.fewest_cards > self.hand:
            raise BadOptions(gettext_noop("An answer cannot need more cards than a hand holds."))
        self.check_adding(self.fewest_cards, self.largest_target)


R = TypeVar("R", bound=SumRaceRules)


class SumRace(RaceGame[Any, R], NumberGame[R]):
    skill = "targets"

    def asked(self, rules: R, handicap: Handicap) -> BuildSum:
        fewest = min(rules.hand, rules.fewest_cards + handicap.longer)
        return BuildSum(rules.operations, fewest, longest_wins=rules.longest_wins)

    def prompt(self, rules: R, fewest: int) -> Message:
        key = "status.make-longest" if rules.longest_wins else "status.make"
        return Message(key, {"count": fewest})

    def turn_target(self, rules: R, stock: Cards) -> tuple[Target, Cards, Cards] | None:
        return turn_target(rules, stock)

    def how_to_play(self, rules: R) -> tuple[Picture, ...]:
        return (
            Picture.of("how.see-target", "👀 [5]"),
            Picture.of("how.build", "👆 2 + 3"),
            Picture.of("how.most-cards", "2 + 2 + 1 OY!")
            if rules.longest_wins
            else Picture.of("how.call-first", "⚡ OY!"),
        )
