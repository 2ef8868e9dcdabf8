"""Line OY!: lay cards on the line to make a fact, and score the numbers in it.

Five cards lie in a line, and each seat holds six. In turn, a seat makes a fact from its own cards
and the line's, and lays its own on the line. A seat that is stuck swaps a card. The highest score
wins when the stock is gone.

Rulings:
- A fact needs at least one card from the hand and one from the line. It may use any places in any
  order, unless `adjacent` is on, and the seat chooses which other places to cover.
- The child says what number an OY! card is, and it scores nothing. A minus card scores its size.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Annotated

from games.cards import Cards
from games.dice import Dice
from games.flow.state import HAND, State
from games.game import Refused
from games.inputs import Move, Sum
from games.mechanics.line import LINE, Line, LineGame, LineRules
from games.numbers.examples import example
from games.numbers.fact_deck import FactDeckGame, all_three, completing
from games.numbers.facts import Fact
from games.numbers.moves import side_by_side
from games.numbers.practice import practising
from games.numbers.rules import FACT_SIZE, SkillRules, as_printed, presets_for
from games.options import Choice, Switch, Variation, gettext_noop
from games.verdicts import Verdict
from games.views import BuildSum, Message, Picture

LINKED_DOUBLES = ((1, 2, 4, 8), (3, 6, 12))
"""Runs in which each number, doubled, gives the next."""
SCORING = Choice(
    gettext_noop("A fact scores"),
    {"numbers": gettext_noop("The numbers on its cards"), "facts": gettext_noop("One point")},
)


@dataclass(frozen=True, kw_only=True)
class NumberLineRules(LineRules, SkillRules):
    hand: Annotated[int, HAND] = 6
    line: Annotated[int, LINE] = 5
    fact_cards: Annotated[int, FACT_SIZE] = 3
    adjacent: Annotated[bool, Switch(gettext_noop("The places must be side by side"))] = False
    scoring: Annotated[str, SCORING] = "numbers"

    def check(self) -> None:
        super().check()
        self.check_adding(self.fact_cards - 1, self.highest)


LineState = State[Line, NumberLineRules]


class NumberLine(LineGame[Line, NumberLineRules], FactDeckGame[NumberLineRules]):
    slug = "number-line"
    name = "Line OY!"
    summary = gettext_noop("Take turns to make a fact from your cards and the line’s.")
    picture = "📏"
    family = "line"
    grades = "K123"
    skill = "facts"
    rules = NumberLineRules
    presets = presets_for(NumberLineRules)
    variations = (
        Variation(
            gettext_noop("Score the numbers"),
            {"scoring": "numbers", "line": 5, "fact_cards": 3},
        ),
        Variation(gettext_noop("Most facts"), {"scoring": "facts", "line": 5, "fact_cards": 3}),
        Variation(
            gettext_noop("Four cards or more"),
            {"scoring": "numbers", "hand": 8, "line": 7, "fact_cards": 4},
        ),
        as_printed(NumberLineRules),
    )

    def numbers(self, rules: NumberLineRules) -> Iterable[int]:
        """For doubles, uses one linked run. An unlinked double could never get back on the line."""
        facts = rules.deck_facts
        if all(fact.sign == "+" and fact.left == fact.right for fact in facts):
            linked = next(run for fact in facts for run in LINKED_DOUBLES if fact.left in run)
            facts = tuple(Fact(n, "+", n) for n in linked) * (len(facts) // len(linked))
        return chain.from_iterable(map(all_three, facts))

    def lay_out(self, rules: NumberLineRules, deck: Cards, first: int) -> Line:
        return Line(line=deck[: rules.line], stock=deck[rules.line :], first=first)

    def asked(self, state: LineState) -> BuildSum:
        rules = state.rules
        fewest = min(rules.line, rules.fact_cards + state.handicaps[state.board.turn].longer)
        build = BuildSum(
            rules.operations,
            fewest,
            most=3 if fewest == 3 else rules.line,
            zones=("hand", "line"),
            equals="card",
            wild="any",
            adjacent=rules.adjacent,
        )
        return practising(build, rules.practised)

    def drawn(self, state: LineState, played: Cards) -> Line:
        """For a skill, the new cards finish a fact with the hand and a card of the line."""
        table, facts = state.board, state.rules.deck_facts
        if facts:
            kept = tuple(card for card in table.hands[table.turn] if card not in played)
            line = {card.value for card in table.line}
            shuffled = Dice(state.seed, "facts", state.cue).shuffled(facts)
            near = (fact for fact in shuffled if line.intersection(all_three(fact)))
            stock = completing(table.stock, kept + table.line, len(played), near)
            state = state.on_board(stock=stock)
        return super().drawn(state, played)

    def check_move(self, state: LineState, move: Move, verdict: Verdict) -> None:
        assert isinstance(move, Sum)
        line = [card.id for card in state.board.line]
        kept = [card for card in move.cards if card in line]
        if not 0 < len(kept) < len(move.cards):
            raise Refused("refused.hand-and-line")
        places = {*kept, *move.cover}
        if not (
            places <= set(line) and len(places) == len(kept) + len(move.cover) == len(move.cards)
        ):
            raise Refused("refused.not-a-sum")
        if state.rules.adjacent and not side_by_side(line, list(places)):
            raise Refused("refused.side-by-side")

    def score(self, state: LineState, move: Move, verdict: Verdict) -> Line:
        assert isinstance(move, Sum)
        laid = (card for card in verdict.cards if card not in state.board.line)
        numbers = sum(abs(card.value) for card in verdict.cards if not card.oy)
        points = numbers if state.rules.scoring == "numbers" else 1
        return self.lay(state, dict(zip(move.cover, laid, strict=True)), points)

    def prompt(self, state: LineState) -> Message:
        build = self.asked(state)
        key = "status.line-adjacent" if build.adjacent else "status.line"
        return Message(key, {"count": build.fewest})

    def how_to_play(self, rules: NumberLineRules) -> tuple[Picture, ...]:
        sum_of = "2 + [3] = [5]" if rules.fact_cards == 3 else "1 + 1 + [3] = [5]"
        fact = example(rules)
        if rules.practised:
            sum_of = f"{fact.left} {fact.sign} [{fact.right}] = [{fact.value}]"
        return (
            Picture.of("how.line-fact", sum_of),
            Picture.of("how.line-cover", f"{fact.left} → [4]"),
            Picture.of("how.line-swap", "🤔 1 ⇄ #"),
        )
