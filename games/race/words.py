"""A race to spell a word that has the target letter in it."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from games.cards import Cards
from games.flow.state import HAND
from games.inputs import Handicap
from games.options import BadOptions, Whole, gettext_noop
from games.race.game import RaceGame
from games.race.state import RaceRules
from games.views import BuildWord, Message, Picture, Target
from games.words.dictionary import MARKS
from games.words.game import WordGame
from games.words.pictures import spelling_picture
from games.words.rules import WordRules

STRONG_EXTRA_CARDS = 3
STRONG_LETTERS = 4
"""The sheet gives a strong player twelve cards, and asks four letters of them."""


@dataclass(frozen=True, kw_only=True)
class WordRaceRules(RaceRules, WordRules):
    hand: Annotated[int, HAND] = 9
    targets: Annotated[int, Whole(gettext_noop("Target letters"), 1, 3)] = 1

    def check(self) -> None:
        super().check()
        if self.fewest_letters > self.hand:
            raise BadOptions(gettext_noop("An answer cannot need more cards than a hand holds."))


R = TypeVar("R", bound=WordRaceRules)


class WordRace(RaceGame[Any, R], WordGame[R]):
    def asked(self, rules: R, handicap: Handicap) -> BuildWord:
        fewest = rules.fewest_letters + handicap.longer
        if handicap.longer and handicap.cards >= STRONG_EXTRA_CARDS:
            fewest = max(fewest, STRONG_LETTERS)
        # Some card must come from the hand.
        fewest = max(fewest, rules.targets + 1)
        return BuildWord(fewest, zones=("given", "hand"), longest_wins=rules.longest_wins)

    def prompt(self, rules: R, fewest: int) -> Message:
        key = "status.spell-longest" if rules.longest_wins else "status.spell"
        return Message(key, {"count": fewest})

    def turn_target(self, rules: R, stock: Cards) -> tuple[Target, Cards, Cards] | None:
        """A hyphen or an apostrophe is no target, so another card is turned."""
        letters = [place for place, card in enumerate(stock) if card.letter not in MARKS]
        if len(letters) < rules.targets:
            return None
        places = letters[: rules.targets]
        end = places[-1] + 1
        return Target(0, tuple(stock[place] for place in places)), stock[:end], stock[end:]

    def given(self, target: Target) -> Cards:
        return target.cards

    def how_to_play(self, rules: R) -> tuple[Picture, ...]:
        spelling = spelling_picture(rules, target=True)
        return (
            Picture.of("how.see-letter", f"👀 {spelling.drawing.split()[1]}"),
            spelling,
            Picture.of("how.longest", "[c] a r t")
            if rules.longest_wins
            else Picture.of("how.call-first", "⚡ OY!"),
        )
