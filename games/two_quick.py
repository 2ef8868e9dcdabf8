"""2 Quick OY!: call OY! when the two cards below make the top one, and win the pile."""

from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.mechanics.flips import FlipGame, FlipRules
from games.numbers.game import NumberGame
from games.numbers.judges import judge_card
from games.numbers.rules import NumberRules, presets_for
from games.options import Switch, Variation, gettext_noop
from games.verdicts import Verdict
from games.views import Call, Picture


@dataclass(frozen=True, kw_only=True)
class TwoQuickRules(FlipRules, NumberRules):
    hints: Annotated[bool, Switch(gettext_noop("Show the targets"))] = False

    def check(self) -> None:
        super().check()
        self.check_adding(2, self.highest)


class TwoQuick(FlipGame[TwoQuickRules], NumberGame[TwoQuickRules]):
    slug = "two-quick"
    name = "2 Quick OY!"
    summary = gettext_noop("Call OY! when the last two cards make the new one.")
    picture = "⚡"
    grades = "123456"
    skill = "facts"
    rules = TwoQuickRules
    presets = presets_for(TwoQuickRules)
    penalty_cards = 4
    knocks_out = True
    variations = (
        Variation(gettext_noop("Work them out"), {"hints": False}),
        Variation(gettext_noop("Show the targets"), {"hints": True}),
    )

    def call(self, rules: TwoQuickRules) -> Call:
        return Call("sum", operations=rules.operations)

    def showing(self, pile: Cards) -> Cards:
        return pile[-3:]

    def judge(self, rules: TwoQuickRules, showing: Cards) -> Verdict:
        """An OY! card is wild on top, and its own value, 1, as either of the two below."""
        if len(showing) < 3:
            return Verdict.bare("too-soon", showing)
        if showing[-1].oy:
            return Verdict.bare("wild", showing)
        return judge_card(showing[-1], showing[:-1], rules.operations)

    def how_to_play(self, rules: TwoQuickRules) -> tuple[Picture, ...]:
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
