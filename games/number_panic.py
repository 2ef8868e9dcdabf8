"""Panic OY!: every card is face up. Race to take the most facts.

`mechanics.panic` has the rules. Three cards are tapped in any order. Four or five must be built
into a fact, since nearly any five cards make one somehow.
"""

from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.flow.state import State
from games.game import Refused
from games.inputs import Move, Pick
from games.mechanics.panic import PanicGame, PanicRules, Table
from games.numbers.examples import example
from games.numbers.fact_deck import FactDeckGame, all_three
from games.numbers.groups import fact_of, may_hold
from games.numbers.judges import NO_TRY, OTHER_SKILL, judge_card, judge_picked
from games.numbers.practice import practising, turned_back
from games.numbers.rules import FACT_SIZE, SkillRules, ValueRules, as_printed, presets_for
from games.numbers.sums import signs_in, write
from games.options import Variation, gettext_noop
from games.verdicts import Verdict
from games.views import Action, BuildSum, Message, PickCards, Picture


@dataclass(frozen=True, kw_only=True)
class NumberPanicRules(PanicRules, SkillRules, ValueRules):
    fact_cards: Annotated[int, FACT_SIZE] = 3

    def check(self) -> None:
        super().check()
        self.check_adding(self.fact_cards - 1, self.highest)


class NumberPanic(PanicGame[NumberPanicRules], FactDeckGame[NumberPanicRules]):
    slug = "number-panic"
    name = "Panic OY!"
    summary = gettext_noop("The whole deck is face up. Grab three cards that make a fact.")
    picture = "😱"
    family = "grab"
    grades = "123456"
    skill = "facts"
    rules = NumberPanicRules
    presets = presets_for(NumberPanicRules)
    used_up = "no-facts"
    variations = (
        Variation(gettext_noop("Three cards"), {"fact_cards": 3}),
        Variation(gettext_noop("Four cards"), {"fact_cards": 4}),
        Variation(gettext_noop("Five cards"), {"fact_cards": 5}),
        as_printed(NumberPanicRules),
    )

    def asked(self, rules: NumberPanicRules, longer: bool) -> Action:
        build = _build(rules, longer)
        return PickCards(build.operations, 3, build.skills) if build.fewest == 3 else build

    def judge_claim(
        self, state: State[Table, NumberPanicRules], move: Move, asked: Action
    ) -> Verdict:
        if isinstance(asked, BuildSum):
            return self.judge_answer(state, move, state.board.cards, asked)
        if isinstance(move, Pick) and isinstance(asked, PickCards):
            return _judge_pick(move, state.board.cards, asked)
        raise Refused("refused.not-now")

    def may_hold_answer(self, rules: NumberPanicRules, cards: Cards) -> bool:
        return may_hold(cards, _build(rules), rules.fact_cards)

    def prompt(self, rules: NumberPanicRules, longer: bool) -> Message:
        size, signs = rules.fact_cards + longer, " ".join(_build(rules, longer).operations)
        return Message(
            "status.pick" if size == 3 else "status.show-fact", {"count": size, "signs": signs}
        )

    def how_to_play(self, rules: NumberPanicRules) -> tuple[Picture, ...]:
        fact = "3 + 2 = 5" if rules.fact_cards == 3 else "1 + 2 + 2 = 5"
        cards = "3 2 5"
        if rules.practised:
            shown = example(rules)
            fact, cards = f"{shown} = {shown.value}", " ".join(map(str, all_three(shown)))
        return (
            Picture.of("how.spot-fact", fact),
            Picture.of("how.pick", f"👆 {cards}")
            if rules.fact_cards == 3
            else Picture.of("how.show-fact", f"👆 {fact}"),
            Picture.of("how.most-facts", "✅ ✅ ✅ → 🏆"),
        )


def _build(rules: NumberPanicRules, longer: bool = False) -> BuildSum:
    size = rules.fact_cards + longer
    return practising(BuildSum(rules.operations, size, size, ("pool",), "card"), rules.practised)


def _judge_pick(move: Pick, cards: Cards, asked: PickCards) -> Verdict:
    picked = tuple(card for card in cards if card.id in move.cards)
    if len(set(move.cards)) != asked.count or len(move.cards) != asked.count:
        raise Refused("refused.not-a-sum")
    if len(picked) < asked.count:
        raise Refused("refused.card-gone")
    if asked.skills:
        verdict = judge_picked(picked, asked.skills)
        if verdict.reason in (OTHER_SKILL, NO_TRY):
            raise turned_back(asked.skills)
        return verdict
    if fact := fact_of(picked, asked.operations):
        answer, signs = write(fact.tree), signs_in(fact.tree)
        return Verdict("right", answer, fact.result, str(fact.result), signs, picked)
    *others, largest = sorted(picked, key=lambda card: abs(card.value))
    return judge_card(largest, others, asked.operations)
