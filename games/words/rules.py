"""The options that letter games share, and the grade presets that set them in one tap."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Self

from games.flow.state import MatchRules
from games.inputs import MOST_LETTERS
from games.options import (
    BadOptions,
    Choice,
    Rules,
    Switch,
    Value,
    Whole,
    gettext_noop,
    presets_from,
    skill_keys,
)
from games.words.letters import MARK_BLANKS, Letters, vowel_blanks
from games.words.lexicon import Lexicon, Vocabulary
from games.words.practice import LIST, WordPool, pool_of

SPELLING = Choice(
    gettext_noop("Spellings that count"),
    {
        "both": gettext_noop("US and UK"),
        "us": gettext_noop("US only"),
        "uk": gettext_noop("UK only"),
    },
)
KNOWN_BY = Choice(
    gettext_noop("Hardest words for bots and hints"),
    # A class's grade has the same labels, so one translation serves both.
    {
        "K": gettext_noop("Kindergarten (age 5)"),
        "1": gettext_noop("Grade 1 (age 6)"),
        "2": gettext_noop("Grade 2 (age 7)"),
        "3": gettext_noop("Grade 3 (age 8)"),
        "4": gettext_noop("Grade 4 (age 9)"),
        "5": gettext_noop("Grade 5 (age 10)"),
        "6": gettext_noop("Grade 6 (age 11)"),
    },
)
BLANK_CARDS = Choice(
    gettext_noop("The ten blank cards"),
    {
        "out": gettext_noop("Not used"),
        "marks": gettext_noop("Hyphens and apostrophes"),
        "vowels": gettext_noop("Extra vowels"),
        "school": gettext_noop("As the school has marked them"),
    },
)
INVENTED = Choice(
    gettext_noop("Invented words"),
    {
        # Translators: "Invented words" is the subject of this and the next two.
        "no": gettext_noop("Do not count"),
        "too": gettext_noop("Count too, if I accept them"),
        "only": gettext_noop("Are the only ones that count"),
    },
)
FEWEST_LETTERS = Whole(gettext_noop("Fewest letters in a word"), 2, 6)
LIST_BONUS = Whole(gettext_noop("Bonus for a word on the class’s list"), 0, 20)
ALPHABET_STRIP = Switch(gettext_noop("Show the alphabet"))


@dataclass(frozen=True, kw_only=True)
class LetterRules(MatchRules):
    capitals: Annotated[bool, Switch(gettext_noop("Capital letters"))] = False
    vocabulary: Vocabulary = field(default_factory=Vocabulary)

    def knowing(self, vocabulary: Vocabulary) -> Self:
        """These rules, with a class's vocabulary."""
        return replace(self, vocabulary=vocabulary)

    def check_words(self) -> None:
        """After `knowing`: raises `BadOptions` if the class's words cannot serve the skills."""

    @cached_property
    def words(self) -> Lexicon:
        return Lexicon(self.vocabulary)


@dataclass(frozen=True, kw_only=True)
class AlphabetRules(LetterRules):
    alphabet_strip: Annotated[bool, ALPHABET_STRIP] = False


@dataclass(frozen=True, kw_only=True)
class SpellingRules(LetterRules):
    spelling: Annotated[str, SPELLING] = "both"
    proper_names: Annotated[bool, Switch(gettext_noop("Names count, such as Paris"))] = False
    known_by: Annotated[str, KNOWN_BY] = "3"
    list_bonus: Annotated[int, LIST_BONUS] = 2
    list_deals: Annotated[bool, Switch(gettext_noop("Deals favour the class’s list"))] = True

    @property
    def blanks_in_play(self) -> Letters:
        return ()

    @property
    def inventing(self) -> str:
        return "no"

    @cached_property
    def words(self) -> Lexicon:
        return Lexicon(
            self.vocabulary, self.spelling, self.proper_names, self.known_by, self.blanks_in_play
        )

    @property
    def shortest_word(self) -> int:
        return 2

    @property
    def longest_word(self) -> int:
        """The most letters that a deal can spell."""
        return MOST_LETTERS

    def pool_for(self, skills: str, grade: str = "") -> WordPool:
        return pool_of(self.words.at(grade), skills, self.shortest_word, self.longest_word)

    @cached_property
    def pool(self) -> WordPool:
        return self.pool_for(self.skills)

    @cached_property
    def practised(self) -> str:
        """The skills in force. One lapses if its last word is blocked, so no table is stuck."""
        return self.pool.skills

    def check(self) -> None:
        super().check()
        if self.skills and self.inventing == "only":
            raise BadOptions(gettext_noop("Chosen spellings need real words, not invented ones."))
        # The list is not known until `knowing`.
        self._check_skills([skill for skill in skill_keys(self.skills) if skill != LIST])

    def check_words(self) -> None:
        self._check_skills(list(skill_keys(self.skills)))

    def _check_skills(self, skills: list[str]) -> None:
        for skill in (each for each in skills if each not in self.pool.to_deal):
            if skill != LIST and self.vocabulary.language:
                raise BadOptions(
                    gettext_noop(
                        "%(skill)s is a pattern of English spelling, and this class plays in "
                        "another language."
                    ),
                    skill=skill,
                )
            if skill == LIST and not self.words.listed:
                raise BadOptions(
                    gettext_noop(
                        "This class has no spelling list. Add one under Plan, Spelling lists."
                    )
                )
            sizes = {"fewest": self.shortest_word, "most": self.longest_word}
            if skill == LIST:
                raise BadOptions(
                    gettext_noop(
                        "No word on this week’s list fits this game, which needs %(fewest)s to "
                        "%(most)s of the deck’s letters."
                    ),
                    **sizes,
                )
            raise BadOptions(
                gettext_noop(
                    "No familiar word for %(skill)s fits this game, which needs %(fewest)s to "
                    "%(most)s letters."
                ),
                skill=skill,
                **sizes,
            )


@dataclass(frozen=True, kw_only=True)
class WordRules(SpellingRules):
    """For the games that spell words with cards."""

    fewest_letters: Annotated[int, FEWEST_LETTERS] = 2
    blanks: Annotated[str, BLANK_CARDS] = "out"

    @property
    def shortest_word(self) -> int:
        return self.fewest_letters

    @property
    def blanks_in_play(self) -> Letters:
        if self.blanks == "vowels":
            return vowel_blanks(self.vocabulary.letters)
        return {"marks": MARK_BLANKS, "school": self.vocabulary.blanks}.get(self.blanks, ())


@dataclass(frozen=True, kw_only=True)
class InventingRules(WordRules):
    invented: Annotated[str, INVENTED] = "no"

    @property
    def inventing(self) -> str:
        return self.invented


def _preset(grade: str, fewest: int, seconds: int, card_seconds: int) -> dict[str, Value]:
    return {
        "known_by": grade,
        "fewest_letters": fewest,
        "alphabet_strip": grade in "K12",
        "round_seconds": seconds,
        "turn_seconds": seconds + 15,
        "card_seconds": card_seconds,
    }


PRESETS: Mapping[str, Mapping[str, Value]] = {
    "K": _preset("K", 2, 60, 6),
    "1": _preset("1", 2, 45, 5),
    "2": _preset("2", 3, 45, 4),
    "3": _preset("3", 3, 40, 4),
    "4": _preset("4", 3, 30, 3),
    "5": _preset("5", 3, 30, 3),
    "6": _preset("6", 4, 40, 3),
}


def presets_for(rules: type[Rules], **fixed: Value) -> dict[str, dict[str, Value]]:
    return {grade: preset | fixed for grade, preset in presets_from(PRESETS, rules).items()}
