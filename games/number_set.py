"""Set OY!: draw a card, lay down a set that makes the target, and be first to empty your hand.

Each seat holds seven cards. In turn, it draws one, and may lay down two or three that make the
target. The target starts at 0, and goes up when every seat has had a turn.

Rulings:
- After the deck's highest card, or `last_target`, the target goes back to 0.
- At the time limit, the smallest hand wins.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Annotated

from games.cards import Cards
from games.copying import replace
from games.dice import Dice
from games.flow.state import State, put
from games.inputs import Move
from games.mechanics.shedding import Shedding, SheddingGame, SheddingRules
from games.mechanics.turns import BuildingGame
from games.numbers.deck import COPIES
from games.numbers.examples import example
from games.numbers.fact_deck import FactDeckGame, completing, question
from games.numbers.facts import Fact
from games.numbers.practice import practising
from games.numbers.rules import FEWEST, SkillRules, ValueRules, as_printed, presets_for
from games.options import BadOptions, Variation, Whole, gettext_noop
from games.verdicts import Verdict
from games.views import BuildSum, Card, Message, Picture, Target, Zone

TARGET_IDS = 1000


@dataclass(frozen=True, kw_only=True)
class NumberSetRules(SheddingRules, SkillRules, ValueRules):
    fewest_cards: Annotated[int, FEWEST] = 2
    most_cards: Annotated[int, Whole(gettext_noop("Most cards in a set"), 2, 5)] = 3
    last_target: Annotated[
        int, Whole(gettext_noop("Last target (0 for the highest card)"), 0, 100)
    ] = 0

    @property
    def suits_tables(self) -> bool:
        return super().suits_tables and not self.last_target

    def check(self) -> None:
        super().check()
        if self.fewest_cards > self.most_cards:
            raise BadOptions(
                gettext_noop("The fewest cards in a set cannot be more than the most.")
            )
        self.check_adding(self.fewest_cards, self.last_target or self.highest)


@dataclass(frozen=True, kw_only=True)
class Table(Shedding):
    discards: Cards = ()


SetState = State[Table, NumberSetRules]


class NumberSet(
    SheddingGame[Table, NumberSetRules],
    BuildingGame[Table, NumberSetRules],
    FactDeckGame[NumberSetRules],
):
    slug = "set"
    name = "Set OY!"
    summary = gettext_noop("The target counts up from 0. Lay down sets until your hand is empty.")
    picture = "🪜"
    grades = "K123"
    skill = "targets"
    rules = NumberSetRules
    presets = presets_for(NumberSetRules)
    smallest_stock = 15
    variations = (
        Variation(gettext_noop("Sets of two or three"), {"fewest_cards": 2, "most_cards": 3}),
        Variation(gettext_noop("Sets of three or four"), {"fewest_cards": 3, "most_cards": 4}),
        as_printed(NumberSetRules),
    )
    deck_facts = 8

    def numbers(self, rules: NumberSetRules) -> Iterable[int]:
        return chain.from_iterable(map(question, rules.deck_facts * COPIES))

    def lay_out(self, rules: NumberSetRules, deck: Cards, first: int) -> Table:
        return Table(stock=deck, first=first)

    def start_turn(self, state: SetState, dice: Dice) -> Table:
        table = state.board
        if not table.stock:
            table = replace(table, stock=tuple(dice.shuffled(table.discards)), discards=())
        if state.rules.practised:
            held, fact = table.hands[table.turn], _fact_of_round(state)
            table = replace(table, stock=completing(table.stock, held, 2, [fact], question))
        hand = table.hands[table.turn] + table.stock[:1]
        return replace(table, hands=put(table.hands, table.turn, hand), stock=table.stock[1:])

    def target(self, state: SetState) -> Target:
        rules = state.rules
        # Practice has a target that most hands can make.
        number = state.round - 1 if state.round else rules.highest
        number %= (rules.last_target or rules.highest) + 1
        if rules.practised:
            number = _fact_of_round(state).value
        return Target(number, (Card(TARGET_IDS + number, number),))

    def asked(self, state: SetState) -> BuildSum:
        rules = state.rules
        build = BuildSum(rules.operations, rules.fewest_cards, rules.most_cards, longest_wins=True)
        return practising(build, rules.practised)

    def cards(self, state: SetState) -> Cards:
        return state.board.hands[state.board.turn]

    def score(self, state: SetState, move: Move, verdict: Verdict) -> Table:
        table = state.board
        hand = tuple(card for card in self.cards(state) if card not in verdict.cards)
        hands = put(table.hands, table.turn, hand)
        return replace(table, hands=hands, discards=table.discards + verdict.cards)

    def zones(self, state: SetState, seat: int | None) -> tuple[Zone, ...]:
        return () if seat is None else (Zone("hand", state.board.hands[seat]),)

    def prompt(self, state: SetState) -> Message:
        build = self.asked(state)
        key = "status.set" if build.fewest < build.most else "status.set-exactly"
        return Message(key, {"count": build.fewest, "most": build.most})

    def how_to_play(self, rules: NumberSetRules) -> tuple[Picture, ...]:
        targets, built = [0, 1, 2], "2 + 3 = [5]" if rules.fewest_cards == 2 else "1 + 1 + 3 = [5]"
        if rules.practised:
            fact = example(rules)
            targets = sorted({each.value for each in rules.facts})[:3]
            built = f"{fact} = [{fact.value}]"
        return (
            Picture.of("how.set-counts", " → ".join(f"[{number}]" for number in targets)),
            Picture.of("how.build", built),
            Picture.of("how.empty-hand", "🙌 → 🏆"),
        )


def _fact_of_round(state: SetState) -> Fact:
    """For a skill, the target counts up through the answers of the deck's facts."""
    ladder = sorted(state.rules.deck_facts, key=lambda fact: fact.value)
    return ladder[(state.round - 1) % len(ladder)]
