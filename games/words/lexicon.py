"""The words of one match: a dictionary, the teacher's changes to it, and what the grade knows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from games.copying import replace
from games.words.capitals import with_capitals
from games.words.dictionary import GRADES, Dictionary, blocked_words, english, plain
from games.words.index import WordIndex
from games.words.letters import ENGLISH, Letters, vowels_in

SHOCKING_LENGTHS = range(3, 9)
"""The lengths of blocked words that are looked for inside a row of letters."""


@dataclass(frozen=True)
class Vocabulary:
    """A school's language and deck, and a class's own words."""

    listed: tuple[str, ...] = ()
    """This week's spellings."""
    allowed: frozenset[str] = frozenset()
    blocked: frozenset[str] = frozenset()
    accepted: frozenset[str] = frozenset()
    """Words that the teacher has accepted at this table."""
    letters: Letters = ENGLISH
    blanks: Letters = ()
    language: Dictionary | None = None
    written: tuple[str, ...] = ()
    """How words of `listed` are shown, where the dictionary would show them otherwise."""
    own_lists: tuple[tuple[str, ...], ...] = ()
    """If groups have their own lists: by seat, the part of `listed` that its children have."""
    class_list: tuple[str, ...] | None = None
    """If groups have their own lists: the class's part, which the whole room may be shown."""

    @property
    def dictionary(self) -> Dictionary:
        return self.language or english()


@dataclass(frozen=True)
class Lexicon:
    """A vocabulary with a match's options applied: which words count, and which the grade knows."""

    vocabulary: Vocabulary = Vocabulary()
    spelling: str = "both"
    names: bool = False
    grade: str = GRADES[-1]
    blanks: Letters = ()
    """The blank cards that are in play."""

    @cached_property
    def alphabet(self) -> str:
        """The deck's letters, in the school's order. An OY! card may be any of them."""
        letters = (each.letter for each in (*self.vocabulary.letters, *self.blanks))
        return "".join(dict.fromkeys(filter(str.isalpha, letters)))

    @cached_property
    def vowels(self) -> str:
        return vowels_in(self.alphabet)

    @cached_property
    def listed(self) -> tuple[str, ...]:
        return tuple(word for word in self.vocabulary.listed if not self.blocks(word))

    def written(self, word: str) -> str:
        """The word as it is shown, such as "February"."""
        usual = word if self.vocabulary.language else with_capitals(word)
        return self._written.get(word, usual)

    @cached_property
    def _written(self) -> dict[str, str]:
        return {plain(each): each for each in self.vocabulary.written}

    def shown_to(self, seat: int | None) -> tuple[str, ...]:
        """The list to show a seat, or with None the room. A late seat is shown all of `listed`."""
        if seat not in self._shown:
            ours = self.vocabulary
            words = ours.class_list if seat is None else dict(enumerate(ours.own_lists)).get(seat)
            words = ours.listed if words is None else words
            self._shown[seat] = tuple(self.written(each) for each in words if not self.blocks(each))
        return self._shown[seat]

    @cached_property
    def _shown(self) -> dict[int | None, tuple[str, ...]]:
        """A cache for `shown_to`, which every view calls."""
        return {}

    @cached_property
    def listed_index(self) -> WordIndex:
        return WordIndex(self.listed)

    @cached_property
    def _added(self) -> frozenset[str]:
        return self.vocabulary.allowed | self.vocabulary.accepted | set(self.listed)

    def at(self, grade: str) -> "Lexicon":
        """This lexicon for another grade. An empty grade keeps the present one."""
        return _at(self, grade) if grade and grade != self.grade else self

    def prepare(self) -> None:
        """Builds the indexes that are otherwise built at their first use."""
        for index in (self.known, self.familiar):
            for shelf in index.shelves.values():
                shelf.holding(self.alphabet[0])

    def blocks(self, word: str) -> bool:
        """Whether the word is blocked. Only whole words are, so "class" and "grass" are fine."""
        ours = self.vocabulary
        return word in ours.blocked or (word in blocked_words() and word not in ours.allowed)

    def accepts(self, word: str) -> bool:
        dictionary = self.vocabulary.dictionary
        region = dictionary.accept.get(word)
        found = region is not None and (self.spelling == "both" or region in ("", self.spelling))
        named = self.names and word in dictionary.names
        return (found or named or word in self._added) and not self.blocks(word)

    def shocks(self, row: str) -> Iterator[range]:
        """The spans in a row of letters that spell a blocked word."""
        return iter(_shocks(row, self.vocabulary.blocked, self.vocabulary.allowed))

    @cached_property
    def known(self) -> WordIndex:
        """The words that the grade knows, which are all that a bot or a hint may use."""
        return self._known_by(self.grade)

    @cached_property
    def familiar(self) -> WordIndex:
        """The words that any grade knows."""
        return self._known_by(GRADES[-1])

    def _known_by(self, grade: str) -> WordIndex:
        ours = self.vocabulary
        return _known(ours.dictionary, self.spelling, grade, self.listed, ours.blocked)

    def fitting(self, pattern: str) -> str | None:
        """An accepted word for a pattern such as "c.t", in the letters of the alphabet."""
        for index in self._indexes:
            for word in index.matching(pattern):
                if not word.strip(self.alphabet) and self.accepts(word):
                    return word
        return None

    def fitting_known(self, pattern: str) -> str | None:
        return next((w for w in self.known.matching(pattern) if not w.strip(self.alphabet)), None)

    @cached_property
    def _indexes(self) -> tuple[WordIndex, ...]:
        whole = self.vocabulary.dictionary.index
        return (whole, WordIndex(self._added)) if self._added else (whole,)


@lru_cache(maxsize=4096)
def _shocks(row: str, blocked: frozenset[str], allowed: frozenset[str]) -> tuple[range, ...]:
    """Cached, since every view checks its hand and the hand seldom changes."""
    built_in = blocked_words()
    return tuple(
        range(start, start + size)
        for size in SHOCKING_LENGTHS
        for start in range(len(row) - size + 1)
        if (part := row[start : start + size]) in blocked
        or (part in built_in and part not in allowed)
    )


@lru_cache(maxsize=64)
def _at(words: Lexicon, grade: str) -> Lexicon:
    return replace(words, grade=grade)


@lru_cache(maxsize=64)
def _known(
    dictionary: Dictionary, spelling: str, grade: str, listed: tuple[str, ...], less: frozenset[str]
) -> WordIndex:
    grades = GRADES[: GRADES.index(grade) + 1]
    words = {
        word
        for word, each in dictionary.suggest.items()
        if each in grades and (spelling == "both" or dictionary.accept[word] in ("", spelling))
    }
    return WordIndex((words - less - blocked_words()).union(listed))
