"""2 Quick OY!: call OY! when the two cards below make the top one, and win the pile.

An OY! card on top is a right call too. A false call costs four cards, and a seat with no cards left
must win the next pile or is out. `mechanics.flips` has the rest of the rules.

Rulings:
- An OY! card is worth 1 as either of the two cards below.
- A call on a pile of fewer than three cards is false, even on an OY! card.
"""

from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.dice import Dice
from games.flow.state import State
from games.game import Step
from games.inputs import Play
from games.mechanics.flips import FlipGame, FlipRules, Table
from games.numbers.examples import example
from games.numbers.fact_deck import FactDeckGame, on_top, question
from games.numbers.judges import OTHER_SKILL, judge_laid
from games.numbers.rules import SkillRules, as_printed, presets_for
from games.numbers.skills import signs_of
from games.options import Switch, Variation, gettext_noop
from games.verdicts import Verdict
from games.views import Call, Message, Picture

CALL_CHANCE = 0.7
"""For a skill, how often a fact's two cards are followed by its answer, if the seat holds it."""


@dataclass(frozen=True, kw_only=True)
class TwoQuickRules(FlipRules, SkillRules):
    hints: Annotated[bool, Switch(gettext_noop("Show the targets"))] = False

    def check(self) -> None:
        super().check()
        self.check_adding(2, self.highest)


class TwoQuick(FlipGame[TwoQuickRules], FactDeckGame[TwoQuickRules]):
    slug = "two-quick"
    name = "2 Quick OY!"
    summary = gettext_noop("Call OY! when the last two cards make the new one.")
    picture = "⚡"
    family = "flip"
    grades = "123456"
    skill = "facts"
    rules = TwoQuickRules
    presets = presets_for(TwoQuickRules)
    penalty_cards = 4
    knocks_out = True
    variations = (
        Variation(gettext_noop("Work them out"), {"hints": False}),
        Variation(gettext_noop("Show the targets"), {"hints": True}),
        as_printed(TwoQuickRules),
    )

    def call(self, rules: TwoQuickRules) -> Call:
        signs = signs_of(rules.practised) or rules.operations
        return Call("sum", operations=signs, skills=rules.practised)

    def stacked(self, state: State[Table, TwoQuickRules], pile: Cards, stack: Cards) -> Cards:
        """For a skill, the cards come as a question, and then its answer or a near miss."""
        if not state.rules.practised:
            return stack
        dice = Dice(state.seed, "stacked", state.cue)
        facts, last = dice.shuffled(state.rules.deck_facts), [card.value for card in pile[-2:]]
        if asked := next((fact for fact in facts if sorted(question(fact)) == sorted(last)), None):
            others = {fact.value for fact in facts} - {asked.value}
            wanted = sorted(others, key=lambda n: (abs(n - asked.value), n))
            wanted[:0] = [asked.value] * dice.chance(CALL_CHANCE)
        else:
            wanted = [fact.right for fact in facts if [fact.left] == last[-1:]]
            wanted += [f.left for f in facts if [f.right] == last[-1:] and f.sign in "+*"]
            wanted += [fact.left for fact in facts]
        held = {card.value for card in stack}
        return on_top(stack, [number for number in wanted if number in held][:1])

    def move(
        self, state: State[Table, TwoQuickRules], play: Play
    ) -> Step[State[Table, TwoQuickRules]]:
        step = super().move(state, play)
        if self.judge(state.rules, self.showing(state.board.pile)).reason == OTHER_SKILL:
            # A true sum of another kind costs no penalty cards.
            return Step(state.for_seat(play.seat, note=Message("note.other-skill")))
        return step

    def showing(self, pile: Cards) -> Cards:
        return pile[-3:]

    def judge(self, rules: TwoQuickRules, showing: Cards) -> Verdict:
        if len(showing) < 3:
            return Verdict.bare("too-soon", showing)
        if showing[-1].oy:
            return Verdict.bare("wild", showing)
        return judge_laid(showing[-1], showing[:-1], rules.operations, rules.practised)

    def how_to_play(self, rules: TwoQuickRules) -> tuple[Picture, ...]:
        if rules.practised:
            fact = example(rules)
            return (
                Picture.of("how.two-make-one", f"{fact} = [{fact.value}] → OY!"),
                Picture.of("how.wait", f"{fact.left} {fact.right} [{fact.value + 1}] → 🤫"),
            )
        return (
            Picture.of("how.two-make-one", "2 + 3 = [5] → OY!"),
            *(
                [Picture.of("how.take-away", "3 - 2 = [1] → OY!")]
                if "-" in rules.operations
                else []
            ),
            Picture.of("how.wild", "2 3 oy → OY!"),
            Picture.of("how.wait", "2 3 [9] → 🤫"),
        )
