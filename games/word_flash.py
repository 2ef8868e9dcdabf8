"""Word Flash OY!: letters are dealt face up. Call OY! when you see a word, spell it, and win it.

`mechanics.flash` has the rules. A word needs at least three letters, and a misspelling is a false
call. With skills, the deal favours words that have them, and the game ends when no such word is
left. `words.game` has the ruling on invented words.
"""

from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace

from games.cards import Cards
from games.flow.state import State
from games.mechanics.flash import PLACES, FlashGame, FlashRules, Table
from games.options import Variation, Whole, gettext_noop
from games.views import BuildWord, Call, Message, Picture, Viewer
from games.words.game import WordGame
from games.words.pictures import spelling_picture, spotting_picture
from games.words.practice import SKILLS
from games.words.rules import FEWEST_LETTERS, InventingRules, presets_for

INVENTING = {"status.call-word": "status.call-invented", "status.show-word": "status.show-invented"}


@dataclass(frozen=True, kw_only=True)
class WordFlashRules(FlashRules, InventingRules):
    fewest_letters: Annotated[int, Whole(FEWEST_LETTERS.label, 3, FEWEST_LETTERS.high)] = 3

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        return SKILLS

    @property
    def longest_word(self) -> int:
        return PLACES


class WordFlash(FlashGame[WordFlashRules], WordGame[WordFlashRules]):
    slug = "word-flash"
    name = "Word Flash OY!"
    summary = gettext_noop("Letters appear one by one. Call OY! when you see a word among them.")
    picture = "💡"
    family = "flip"
    grades = "123456"
    rules = WordFlashRules
    presets = {
        grade: preset
        | {"fewest_letters": 4 if grade == "6" else 3, "show_seconds": 20 if grade in "K1" else 12}
        for grade, preset in presets_for(WordFlashRules).items()
    }
    variations = (
        *FlashGame.variations,
        Variation(gettext_noop("Invent words"), {"invented": "only"}),
    )

    def fewest(self, rules: WordFlashRules) -> int:
        return rules.fewest_letters

    def call(self, rules: WordFlashRules, size: int) -> Call:
        return Call("word", size)

    def asked(self, rules: WordFlashRules, size: int) -> BuildWord:
        return BuildWord(size, zones=("pool",), longest_wins=True, skills=rules.practised)

    def status(self, state: State[Table, WordFlashRules], viewer: Viewer) -> Message:
        status = super().status(state, viewer)
        key = INVENTING.get(status.key) if state.rules.invented == "only" else None
        return replace(status, key=key) if key else status

    def is_showing(self, rules: WordFlashRules, cards: Cards) -> bool:
        return self.holds_word(rules, cards, rules.fewest_letters)

    def may_hold_answer(self, rules: WordFlashRules, cards: Cards) -> bool:
        return self.may_hold_word(rules, cards, rules.fewest_letters)

    def natural_end(self, state: State[Table, WordFlashRules]) -> str | None:
        table, rules = state.board, state.rules
        used_up = self.skills_used_up(rules, table.cards + table.stock, rules.fewest_letters)
        return "stock" if used_up else super().natural_end(state)

    def how_to_play(self, rules: WordFlashRules) -> tuple[Picture, ...]:
        return (
            spotting_picture(rules),
            Picture.of("how.call-first", "⚡ OY!"),
            spelling_picture(rules),
        )
