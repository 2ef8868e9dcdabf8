"""A race to make a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace as changed

from games.cards import Cards
from games.dice import Dice
from games.inputs import Handicap
from games.numbers.deck import turn_target
from games.numbers.examples import example
from games.numbers.game import NumberGame
from games.numbers.practice import practising
from games.numbers.rules import FEWEST, TargetRules
from games.options import BadOptions, gettext_noop
from games.race import sum_tasks
from games.race.game import HOW_TO_WIN, RaceGame
from games.race.ladder import Ask
from games.race.state import RaceRules, Task
from games.views import Build, BuildSum, Message, Picture, Target, View, Viewer


@dataclass(frozen=True, kw_only=True)
class SumRaceRules(RaceRules, TargetRules):
    fewest_cards: Annotated[int, FEWEST] = 2

    @property
    def posed(self) -> bool:
        return self.level or bool(self.practised)

    def check(self) -> None:
        super().check()
        if self.fewest_cards > self.hand:
            raise BadOptions(gettext_noop("An answer cannot need more cards than a hand holds."))
        self.check_adding(self.fewest_cards, self.largest_target)


R = TypeVar("R", bound=SumRaceRules)


class SumRace(RaceGame[Any, R], NumberGame[R]):
    skill = "targets"
    another_way = "status.another-way"

    def asked(self, rules: R, handicap: Handicap) -> BuildSum:
        fewest = min(rules.hand, rules.fewest_cards + handicap.longer)
        return BuildSum(rules.operations, fewest, longest_wins=rules.longest_wins)

    def asked_again(self, build: Build) -> Build:
        """A two-card fact has only one answer, so further answers may use more cards and signs."""
        assert isinstance(build, BuildSum)
        signs = "".join(dict.fromkeys("+-" + build.operations))
        return BuildSum(signs, build.fewest, skills=build.skills, improving=True)

    def shared_tasks(
        self, rules: R, handicaps: Sequence[Handicap], last: str, ids: range, dice: Dice
    ) -> list[Task]:
        builds = [practising(self.asked(rules, each), rules.practised) for each in handicaps]
        return sum_tasks.shared(
            rules, rules.hand, list(zip(builds, handicaps, ids, strict=True)), last, dice
        )

    def own_task(self, rules: R, handicap: Handicap, ask: Ask, first_id: int, dice: Dice) -> Task:
        fewest = self.asked(rules, handicap).fewest
        return sum_tasks.own(rules, rules.hand, fewest, handicap, ask, first_id, dice)

    def view(self, state: Any, viewer: Viewer) -> View:
        view = super().view(state, viewer)
        if state.rules.level and viewer.seat is not None and viewer.seat < state.seats:
            own: Any = sum_tasks.rules_for(state.rules, state.handicaps[viewer.seat])
            return changed(view, dots=own.dots, how=view.how and self.how_to_play(own))
        return view

    def prompt(self, rules: R, fewest: int) -> Message:
        if rules.level:
            return Message("status.level-sum", {"count": fewest})
        key = "status.make-longest" if rules.longest_wins else "status.make"
        return Message(key, {"count": fewest})

    def turn_target(self, rules: R, stock: Cards) -> tuple[Target, Cards, Cards] | None:
        return turn_target(rules, stock)

    def how_to_play(self, rules: R) -> tuple[Picture, ...]:
        fact = example(rules)
        if rules.level:
            return (Picture.of("how.own-target", f"[{fact.value}] 👆 {fact}"), *HOW_TO_WIN)
        return (
            Picture.of("how.see-target", f"👀 [{fact.value}]"),
            Picture.of("how.build", f"👆 {fact}"),
            Picture.of("how.most-cards", "2 + 2 + 1 OY!")
            if rules.longest_wins
            else Picture.of("how.call-first", "⚡ OY!"),
        )
