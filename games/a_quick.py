"""A Quick OY!: call OY! when the new letter is near the last in the alphabet, and win the pile.

It is played like 2 Quick (see `mechanics.flips`). Call when the new letter is within three of the
last, either way round the alphabet, or is an OY! card. A false call costs four cards, and a seat
with no cards left must win the next pile or is out.

Rulings:
- The same letter is a false call, unless `same_letter` is on.
- After an OY! card that nobody called, the next card is compared with the last letter.
"""

from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.mechanics.flips import FlipGame, FlipRules
from games.options import Choice, Switch, Variation, gettext_noop
from games.verdicts import Verdict
from games.views import Call, Picture
from games.words.game import AlphabetGame
from games.words.judges import steps
from games.words.rules import AlphabetRules, presets_for

RANGE = Choice(
    gettext_noop("Call when the letters are"),
    {
        "1-3": gettext_noop("1 to 3 apart"),
        "2-4": gettext_noop("2 to 4 apart"),
        "3-5": gettext_noop("3 to 5 apart"),
    },
)


@dataclass(frozen=True, kw_only=True)
class AQuickRules(FlipRules, AlphabetRules):
    hints: Annotated[bool, Switch(gettext_noop("Show the letters to look for"))] = False
    apart: Annotated[str, RANGE] = "1-3"
    same_letter: Annotated[bool, Switch(gettext_noop("The same letter is a call too"))] = False


class AQuick(FlipGame[AQuickRules], AlphabetGame[AQuickRules]):
    slug = "a-quick"
    name = "A Quick OY!"
    summary = gettext_noop("Call OY! when the new letter is near the last one in the alphabet.")
    picture = "🔔"
    family = "flip"
    grades = "K123"
    rules = AQuickRules
    presets = presets_for(AQuickRules)
    penalty_cards = 4
    knocks_out = True
    variations = tuple(Variation(label, {"apart": key}) for key, label in RANGE.choices.items())

    def call(self, rules: AQuickRules) -> Call:
        least, most = map(int, rules.apart.split("-"))
        return Call("near", least, most=most)

    def judge(self, rules: AQuickRules, showing: Cards) -> Verdict:
        if showing[-1].oy:
            return Verdict.bare("wild", showing, "alphabet")
        if len(showing) < 2:
            return Verdict.bare("too-soon", showing, "alphabet")
        last, new = (card.letter for card in showing)
        gap, call = min(steps(rules.words.alphabet, last, new)), self.call(rules)
        reason = "too-far" if gap > call.most else "too-close" if gap < call.size else "in-reach"
        if gap == 0:
            reason = "in-reach" if rules.same_letter else "same-letter"
        return Verdict(reason, new, gap, last, "", showing, "alphabet")

    def explain(self, verdict: Verdict) -> str:
        return f"{verdict.target} → {verdict.answer}"

    def how_to_play(self, rules: AQuickRules) -> tuple[Picture, ...]:
        call, alphabet = self.call(rules), rules.words.alphabet
        first, near, far = (alphabet[n] for n in (0, call.size + 1, len(alphabet) // 2))
        return (
            Picture.of(
                "status.call-near", f"{first} [{near}] → OY!", count=call.size, most=call.most
            ),
            Picture.of("how.wait", f"{first} [{far}] → 🤫"),
            Picture.of("how.wild", "oy → OY!"),
        )
