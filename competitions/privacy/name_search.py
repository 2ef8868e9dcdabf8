"""Finding children's names in free text, however they were typed.

Names are compared word by word, without accents, capitals, hyphens or apostrophes. So "CHLOE's"
finds Chloé, and "Jean Luc Oneil" finds Jean-Luc O'Neil.

Accents count only to tell Chloé from a classmate called Chloe. An English word in lower case, such
as "will", is not taken for a name unless it is given as a nickname.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from competitions.roster.models import Pupil
from games.words.dictionary import english

GAP = "…"
_APOSTROPHES = "'’‘ʼʻ`´′"
_PARTICLES = {"bin", "bint", "das", "del", "della", "den", "der", "dos", "las", "los", "van", "von"}
"""Parts of a family name that name nobody by themselves."""
# Unicode does not split these into a letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_UMLAUTS_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_JAPANESE_VOICING = "\u3099\u309a"
_SIMPLE_NAME = re.compile(r"[A-Za-z0-9]+(,? [A-Za-z0-9]+)*")
_BETWEEN_WORDS = re.compile(r"\s*(,?)[\s\-\u2010-\u2013\u30fb]*")


class _Word(NamedTuple):
    start: int
    end: int
    plain: str


class _Spelling(NamedTuple):
    pupil: Pupil | None
    """None for a name that is no child's, such as a class's."""
    written: str


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    """In lower case, without accents or invisible characters."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return "".join(
        each
        for each in letters
        if each in _JAPANESE_VOICING
        or not (unicodedata.combining(each) or unicodedata.category(each) == "Cf")
    )


def _accents(text: str) -> str:
    """The letters alone, in lower case, with their accents."""
    letters = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each for each in letters if each.isalnum() and each not in _APOSTROPHES)


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    """w for a letter or digit, m for a mark on one, and c for a Chinese or Japanese character."""
    category = unicodedata.category(character)
    if category.startswith("M") or category == "Cf":
        return "m"
    if character in _APOSTROPHES or not character.isalnum():
        return " "
    return "c" if "\u3040" <= character <= "\u9fff" else "w"


def _words(text: str) -> list[_Word]:
    """Chinese and Japanese put no space round a name, so each of their characters is a word."""
    found = re.finditer("cm*|w[wm]*", "".join(map(_kind, text)))
    return [_Word(*each.span(), _plain(text[each.start() : each.end()])) for each in found]


def _phrases(text: str, words: list[_Word]) -> Iterator[tuple[int, str]]:
    """Yields (end, text) of the first word, the first two and so on, while they could be a name."""
    phrase = words[0].plain
    yield words[0].end, phrase
    for before, word in pairwise(words):
        between = text[before.end : word.start]
        if len(between) == 1 and between in _APOSTROPHES and word.plain != "s":
            phrase += word.plain
        elif spacing := _BETWEEN_WORDS.fullmatch(between):
            phrase += f"{spacing[1]} {word.plain}"
        else:
            return
        yield word.end, phrase


def _keys(name: str) -> set[str]:
    """The normalised phrases that count as this name."""
    composed = unicodedata.normalize("NFC", name.lower())
    forms = {name, composed.translate(_UMLAUTS_SPELT_OUT), name.replace("-", "")}
    forms.add(re.sub(f"[{_APOSTROPHES}]", " ", name))
    keys = set()
    for form in forms:
        # Nobody retypes the full stop of "St. John", or the brackets of "Sam (B)", reliably.
        bare = re.sub(rf"[^\w,{_APOSTROPHES}]", lambda c: c[0] if _kind(c[0]) == "m" else " ", form)
        if words := _words(bare):
            keys.add(list(_phrases(bare, words))[-1][1])
    return keys


def whole_names(pupil: Pupil, nicknames: Iterable[str] = ()) -> list[str]:
    names: list[str] = []
    called = list(nicknames)
    for given, family in pupil.spellings:
        if family:
            names += (
                f"{given} {family}",
                f"{family}, {given}",
                f"{family} {given}",
                family + given,
            )
            names += (f"{first} {last}" for first in _parts(given) for last in _parts(family))
            names += (f"{each} {family}" for each in called)
    return names


def part_names(pupil: Pupil) -> list[str]:
    return [part for spelling in pupil.spellings for name in spelling for part in _parts(name)]


def _parts(name: str) -> list[str]:
    """García López is also called García, and Mary-Jane Mary."""
    words = re.split(r"[\s-]+", name)
    return [name, *(each for each in words if len(each) > 2 and each.lower() not in _PARTICLES)]


class NameSearch:
    """Some people's names. Where two overlap in a text, the longer is the one that is meant."""

    def __init__(self) -> None:
        self._spellings: dict[str, set[_Spelling]] = defaultdict(set)
        self._most_words = 1

    def add(self, pupil: Pupil | None, names: Iterable[str]) -> None:
        for name in set(names):
            if len(name.strip()) > 1:
                # A fast path for plain ASCII names, since a whole school's may be added.
                simple = _SIMPLE_NAME.fullmatch(name)
                words = name.count(" ") + 1 if simple else len(_words(name))
                self._most_words = max(self._most_words, words)
                for key in [name.lower()] if simple else _keys(name):
                    self._spellings[key].add(_Spelling(pupil, name))

    def add_other_words(self, name: str) -> None:
        """Adds each word of a name that is no child's, such as a class's, so that it is kept."""
        self.add(None, (name[word.start : word.end] for word in _words(name)))

    def without(self, text: str, hidden: Collection[Pupil], about: Pupil | None = None) -> str:
        """The text with `GAP` in place of each name that can only be a hidden child's.

        `about` is the child whose record the text is in. A name that could be theirs stays.
        """
        found = list(self._find(text))
        spelt_out = [alike for _start, _end, alike, exact in found if about in exact]
        for start, end, alike, exact in reversed(found):
            meant = exact or alike
            # "Chloe" in Chloé's record is Chloé, unless the same text gives her the accent.
            unaccented = _plain(_accents(text[start:end])) == _accents(text[start:end])
            if about and about in alike and unaccented and alike not in spelt_out:
                continue
            if all(each in hidden for each in meant):
                text = text[:start] + GAP + text[end:]
        return text

    def _find(self, text: str) -> Iterator[tuple[int, int, set[Pupil | None], set[Pupil | None]]]:
        """Where each name is, whose it could be, and which of those have the very same accents."""
        words, done = _words(text), 0
        for place, word in enumerate(words):
            if word.start < done:
                continue
            phrases = _phrases(text, words[place : place + self._most_words + 1])
            for end, phrase in reversed(list(phrases)):
                written = text[word.start : end]
                if spellings := self._spellings_of(phrase, written, text[end : end + 3]):
                    exact = {e.pupil for e in spellings if _accents(e.written) == _accents(written)}
                    yield word.start, end, {each.pupil for each in spellings}, exact
                    done = end
                    break

    def _spellings_of(self, phrase: str, written: str, after: str) -> set[_Spelling]:
        if re.match(rf"[{_APOSTROPHES}]t\b", after, re.IGNORECASE):
            # "Don't" is not Don.
            return set()
        spellings = self._spellings.get(phrase, set())
        if not spellings and phrase.endswith("s") and not _is_a_word(phrase):
            # A possessive with no apostrophe, as in "Chloes Champs".
            return self._spellings.get(phrase[:-1], set()) if len(phrase) > 4 else set()
        possessive = re.match(rf"[{_APOSTROPHES}]s\b", after)
        if not written.islower() or " " in phrase or possessive:
            return spellings
        # In lower case, "will" is not Will, and "marcó" is not Marco.
        if _is_a_word(phrase):
            return {each for each in spellings if each.written == written}
        if _plain(_accents(written)) != _accents(written):
            return {each for each in spellings if _accents(each.written) == _accents(written)}
        return spellings


def _is_a_word(word: str) -> bool:
    return word in english().accept
