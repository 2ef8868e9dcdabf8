"""Word Panic OY!: every letter is face up. Race to take the most words.

`mechanics.panic` has the rules. The game ends when no word on the suggest list or the class's list
is left or, with skills, no word that has them.
"""

from dataclasses import dataclass

from games.cards import Cards
from games.dice import Dice
from games.flow.state import State
from games.inputs import Move
from games.mechanics.panic import PanicGame, PanicRules, Table
from games.options import Variation, gettext_noop
from games.verdicts import Verdict
from games.views import Action, BuildWord, Message, Picture
from games.words.deals import unspelled
from games.words.game import WordGame
from games.words.pictures import spelling_picture, spotting_picture
from games.words.practice import SKILLS
from games.words.rules import WordRules, presets_for

STRIDES = (1, *range(8, 23))
"""Steps for finding blocked words: 1 reads along rows, and n reads down a grid n cards wide."""


@dataclass(frozen=True, kw_only=True)
class WordPanicRules(PanicRules, WordRules):
    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        return SKILLS


PanicState = State[Table, WordPanicRules]


class WordPanic(PanicGame[WordPanicRules], WordGame[WordPanicRules]):
    slug = "word-panic"
    name = "Word Panic OY!"
    summary = gettext_noop("The whole deck is face up. Grab letters that spell a word.")
    picture = "🌋"
    family = "grab"
    grades = "123456"
    rules = WordPanicRules
    presets = presets_for(WordPanicRules)
    used_up = "no-words"
    loose_zones = ()
    # Fewer than usual, so that cards still fit a finger with the rule above them.
    skill_cards = 67
    variations = (
        Variation(gettext_noop("Short words too"), {}),
        Variation(gettext_noop("Four letters or more"), {"fewest_letters": 4}),
        Variation(gettext_noop("Five letters or more"), {"fewest_letters": 5}),
    )

    def begin(self, state: PanicState, at: int, dice: Dice) -> PanicState:
        pool = unspelled(state.board.pool, state.rules.words, STRIDES)
        return super().begin(state.on_board(pool=pool), at, dice)

    def asked(self, rules: WordPanicRules, longer: bool) -> BuildWord:
        return BuildWord(rules.fewest_letters + longer, zones=("pool",), skills=rules.practised)

    def judge_claim(self, state: PanicState, move: Move, asked: Action) -> Verdict:
        assert isinstance(asked, BuildWord)
        return self.judge_answer(state, move, state.board.cards, asked)

    def may_hold_answer(self, rules: WordPanicRules, cards: Cards) -> bool:
        return self.may_hold_word(rules, cards, rules.fewest_letters)

    def prompt(self, rules: WordPanicRules, longer: bool) -> Message:
        return Message("status.word-panic", {"count": rules.fewest_letters + longer})

    def how_to_play(self, rules: WordPanicRules) -> tuple[Picture, ...]:
        return (
            spotting_picture(rules),
            spelling_picture(rules),
            Picture.of("how.most-words", "✅ ✅ ✅ → 🏆"),
        )
