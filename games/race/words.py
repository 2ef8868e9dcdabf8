"""A race to spell a word that has the target letter in it.

Rulings:
- A child who taps their own copy of the target letter keeps that card, and the target is used.
- An OY! target is any vowel. A hyphen or an apostrophe is never a target.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace as changed

from games.cards import Cards
from games.copying import replace
from games.dice import Dice
from games.flow.state import HAND
from games.game import Seating
from games.inputs import Handicap, Move
from games.options import BadOptions, Whole, gettext_noop, skill_keys
from games.race import word_tasks
from games.race.game import HOW_TO_WIN, RaceGame
from games.race.ladder import Ask
from games.race.state import RaceRules, Task
from games.views import Action, BuildWord, Message, Picture, Target, View, Viewer
from games.words.dictionary import GRADES, MARKS
from games.words.game import WordGame
from games.words.pictures import spelling_picture
from games.words.practice import LIST, SKILLS
from games.words.rules import WordRules
from games.words.search import spellings

STRONG_EXTRA_CARDS = 3
STRONG_LETTERS = 4
"""The sheet gives a strong player twelve cards, and asks four letters of them."""


@dataclass(frozen=True, kw_only=True)
class WordRaceRules(RaceRules, WordRules):
    hand: Annotated[int, HAND] = 9
    targets: Annotated[int, Whole(gettext_noop("Target letters"), 1, 3)] = 1

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        return SKILLS

    @property
    def shortest_word(self) -> int:
        return max(self.fewest_letters, self.targets + 1)

    @property
    def longest_word(self) -> int:
        return self.hand + self.targets

    def check(self) -> None:
        super().check()
        if self.fewest_letters > self.hand:
            raise BadOptions(gettext_noop("An answer cannot need more cards than a hand holds."))


R = TypeVar("R", bound=WordRaceRules)


class WordRace(RaceGame[Any, R], WordGame[R]):
    another_way = "status.another-word"

    def start(self, rules: R, seating: Seating, seed: str) -> Any:
        # Build each grade's word indexes now, so that no deal waits for them.
        for work in filter(None, (each.work for each in seating.handicaps.values())):
            rules.words.at(word_tasks.grade_of(work) if rules.level else "").prepare()
        return super().start(rules, seating, seed)

    def asked(self, rules: R, handicap: Handicap) -> BuildWord:
        fewest = rules.fewest_letters + handicap.longer
        if handicap.longer and handicap.cards >= STRONG_EXTRA_CARDS:
            fewest = max(fewest, STRONG_LETTERS)
        # Some card must come from the hand.
        fewest = max(fewest, rules.targets + 1)
        return BuildWord(fewest, zones=("given", "hand"), longest_wins=rules.longest_wins)

    def shared_tasks(
        self, rules: R, handicaps: Sequence[Handicap], last: str, ids: range, dice: Dice
    ) -> list[Task]:
        seats = [
            word_tasks.Seat(rules.hand + each.cards, rules.targets, self.asked(rules, each), first)
            for each, first in zip(handicaps, ids, strict=True)
        ]
        return word_tasks.shared(rules, seats, last, dice)

    def own_task(self, rules: R, handicap: Handicap, ask: Ask, first_id: int, dice: Dice) -> Task:
        seat = word_tasks.Seat(rules.hand, rules.targets, self.asked(rules, handicap), first_id)
        return word_tasks.own(rules, seat, handicap, ask, dice)

    def moves(self, action: Action, view: View, rules: R, dice: Dice) -> Iterator[Move]:
        """Falls back on every grade's words, since a posed word may be beyond the match's grade."""
        found = False
        for move in super().moves(action, view, rules, dice):
            found = True
            yield move
        if rules.posed and not found and isinstance(action, BuildWord):
            hand, given, words = view.cards("hand"), view.cards("given"), rules.words.at(GRADES[-1])
            yield from spellings(view.cue, hand, given, action, words, dice)

    def view(self, state: Any, viewer: Viewer) -> View:
        view, rules, seat = super().view(state, viewer), state.rules, viewer.seat
        if not rules.level:
            return view
        work = state.handicaps[seat].work if seat is not None and seat < state.seats else None
        skills = work.skills if work else ""
        if view.listed and LIST not in skill_keys(skills):
            # List words earn no bonus here, so show them only to a seat that practises them.
            view = changed(view, listed=())
        if not view.how:
            return view
        return changed(
            view, how=self.how_to_play(replace(rules, skills=skills) if skills else rules)
        )

    def prompt(self, rules: R, fewest: int) -> Message:
        if rules.level:
            return Message("status.level-word", {"count": fewest})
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
        if rules.level:
            return (spelling, *HOW_TO_WIN)
        return (
            Picture.of("how.see-letter", f"👀 {spelling.drawing.split()[1]}"),
            spelling,
            Picture.of("how.longest", "[c] a r t")
            if rules.longest_wins
            else Picture.of("how.call-first", "⚡ OY!"),
        )
