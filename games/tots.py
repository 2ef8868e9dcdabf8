"""Tots OY!: call OY! when the new card is higher than the last, and win the pile.

An OY! card is always a right call, and a false call costs three cards. `mechanics.flips` has the
rest of the rules.

Rulings:
- Equal is not higher.
- After an OY! card that nobody called, the next card is compared with the last number.
- Nobody is ever out.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from games.cards import Cards
from games.mechanics.flips import FlipGame, FlipRules
from games.numbers.game import NumberGame
from games.numbers.rules import DeckRules, presets_for
from games.options import BadOptions, Choice, Variation, Whole, gettext_noop
from games.verdicts import Verdict
from games.views import Call, Picture

CALL_ON = Choice(
    gettext_noop("Call when the card is"),
    {
        "higher": gettext_noop("Higher"),
        "lower": gettext_noop("Lower"),
        "apart": gettext_noop("Higher or lower"),
    },
)


@dataclass(frozen=True, kw_only=True)
class TotsRules(FlipRules, DeckRules):
    call_on: Annotated[Literal["higher", "lower", "apart"], CALL_ON] = "higher"
    # Translators: how much higher or lower the new card must be.
    gap: Annotated[int, Whole(gettext_noop("By at least"), 1, 10)] = 1

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        return ("comparing",)

    def check(self) -> None:
        super().check()
        if self.gap > self.highest - self.lowest:
            raise BadOptions(
                gettext_noop("No two cards are that far apart. Lower the gap, or add higher cards.")
            )


class Tots(FlipGame[TotsRules], NumberGame[TotsRules]):
    slug = "tots"
    name = "Tots OY!"
    summary = gettext_noop("A first game. Call OY! when the new card is higher than the last.")
    picture = "🧸"
    family = "flip"
    grades = "K12"
    skill = "comparing"
    rules = TotsRules
    presets = {
        grade: preset | {"card_seconds": 4 if grade == "K" else 3}
        for grade, preset in presets_for(TotsRules).items()
    }
    penalty_cards = 3
    knocks_out = False
    variations = (
        Variation(gettext_noop("Higher"), {"call_on": "higher", "gap": 1}),
        Variation(gettext_noop("Lower"), {"call_on": "lower", "gap": 1}),
        Variation(gettext_noop("Two or more apart"), {"call_on": "apart", "gap": 2}),
        Variation(gettext_noop("Three or more apart"), {"call_on": "apart", "gap": 3}),
    )

    def call(self, rules: TotsRules) -> Call:
        return Call(rules.call_on, rules.gap)

    def judge(self, rules: TotsRules, showing: Cards) -> Verdict:
        if showing[-1].oy:
            return Verdict.bare("wild", showing)
        if len(showing) < 2:
            return Verdict.bare("too-soon", showing)
        last, new = (card.value for card in showing)
        gap = {"higher": new - last, "lower": last - new}.get(rules.call_on, abs(new - last))
        sign = ">" if last > new else "<" if last < new else "="
        reason = "right-call" if gap >= rules.gap else "too-near" if gap > 0 else "other-way"
        return Verdict(reason, f"{last} {sign} {new}", None, str(last), ">", showing)

    def how_to_play(self, rules: TotsRules) -> tuple[Picture, ...]:
        low = rules.lowest + (rules.gap < rules.highest - rules.lowest)
        high = min(rules.highest, low + rules.gap + 1)
        first, second = (high, low) if rules.call_on == "lower" else (low, high)
        miss = f"{second} {second}" if rules.call_on == "apart" else f"{second} {first}"
        return (
            Picture.of(
                f"status.call-{rules.call_on}", f"{first} [{second}] → OY!", count=rules.gap
            ),
            Picture.of("how.wait", f"{miss.replace(' ', ' [')}] → 🤫"),
            Picture.of("how.wild", "oy → OY!"),
        )
