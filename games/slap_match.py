"""Slap Match OY!: be first to make the target from your hand, and win those cards.

Each seat holds seven cards, and the top of the stock is the target. `race.slap` has the rules. The
default is the sheet's first variation, in which most cards wins a round and time breaks a tie.
"""

from games.numbers.rules import as_printed, presets_for
from games.options import Variation, gettext_noop
from games.race.slap import SlapGame
from games.race.sums import SumRace, SumRaceRules


class SlapMatch(SlapGame[SumRaceRules], SumRace[SumRaceRules]):
    slug = "slap-match"
    name = "Slap Match OY!"
    summary = gettext_noop("At tables of up to five, race to make the target and win the cards.")
    picture = "🖐️"
    grades = "K123456"
    rules = SumRaceRules
    presets = presets_for(SumRaceRules)
    variations = (
        Variation(gettext_noop("Most cards wins"), {"judge": "most-cards", "fewest_cards": 2}),
        Variation(gettext_noop("Fastest wins"), {"judge": "fastest", "fewest_cards": 2}),
        Variation(
            gettext_noop("Nine cards, use three or more"),
            {"judge": "fastest", "hand": 9, "fewest_cards": 3},
        ),
        as_printed(SumRaceRules),
    )
