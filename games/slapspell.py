"""Slapspell OY!: be first to spell a word with the target letter, and win its cards.

Each seat holds nine cards, and a target letter is turned. `race.slap` has the rules for rounds and
scoring, and `race.words` those for targets.
"""

from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.options import Choice, Variation, gettext_noop
from games.race.slap import SlapGame
from games.race.words import WordRace, WordRaceRules
from games.words.rules import presets_for

SCORING = Choice(
    gettext_noop("A word scores"),
    {
        "cards": gettext_noop("Its cards"),
        "points": gettext_noop("The points on its cards, and one more for each"),
    },
)


@dataclass(frozen=True, kw_only=True)
class SlapspellRules(WordRaceRules):
    scoring: Annotated[str, SCORING] = "cards"


class Slapspell(SlapGame[SlapspellRules], WordRace[SlapspellRules]):
    slug = "slapspell"
    name = "Slapspell OY!"
    summary = gettext_noop("At tables of up to five, race to spell a word with the target letter.")
    picture = "🐝"
    grades = "K123456"
    rules = SlapspellRules
    presets = presets_for(SlapspellRules)
    variations = (
        Variation(gettext_noop("Fastest wins"), {}),
        Variation(gettext_noop("Longest word wins"), {"judge": "most-cards"}),
        Variation(gettext_noop("Two target letters"), {"targets": 2}),
        Variation(gettext_noop("Twelve cards, four letters"), {"hand": 12, "fewest_letters": 4}),
        Variation(gettext_noop("Score the points"), {"scoring": "points"}),
    )

    def worth(self, rules: SlapspellRules, used: Cards, won: Cards) -> int:
        if rules.scoring == "cards":
            return len(won)
        return len(used) + sum(card.value for card in used)
