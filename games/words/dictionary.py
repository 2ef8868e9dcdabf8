"""A language's words: those that count, and those that may be offered to a child.

No ready-made list is both familiar to children and safe for them, so there are several. The large
accept list judges a child's word. The small suggest list has every word that bots, hints and "did
you mean" may offer. A mild word such as "stupid" counts, but is never offered.
"""

import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from zlib import crc32

from games.words.index import WordIndex

GRADES = "K123456"
MARKS = "-'"


@dataclass(frozen=True, eq=False)
class Dictionary:
    accept: Mapping[str, str]
    """Each word, and "us" or "uk" if only one of them spells it so."""
    suggest: Mapping[str, str]
    """Each word, and the grade at which children know it."""
    names: frozenset[str] = frozenset()

    @classmethod
    def of(cls, words: Iterable[str], known: Iterable[str] = ()) -> "Dictionary":
        suggest = dict.fromkeys(known, GRADES[0])
        return cls(dict.fromkeys([*words, *suggest], ""), suggest)

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex([*self.accept, *self.names])


def plain(word: str) -> str:
    """The word as the lists store it: lower case, composed accents and straight apostrophes."""
    lower = word.replace("İ", "i").lower().replace("’", "'").replace("ς", "σ")
    return unicodedata.normalize("NFC", lower)


def unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _file(name: str) -> Traversable:
    return files("games.words") / "data" / f"{name}.txt"


def _text(name: str) -> str:
    return _file(name).read_text("utf-8")


def _tagged(name: str) -> Iterator[tuple[str, str]]:
    """Each word and its tag. It reads line by line, since Python would not free a whole file's."""
    with _file(name).open(encoding="utf-8") as lines:
        for line in lines:
            word, _, tag = line.rstrip("\n").partition(" ")
            yield word, sys.intern(tag)


@cache
def english() -> Dictionary:
    accept, suggest = (dict(_tagged(name)) for name in ("accept", "suggest"))
    return Dictionary(accept, suggest, names())


@cache
def names() -> frozenset[str]:
    """Words that always have a capital."""
    return frozenset(_text("names").split())


@cache
def either_case_words() -> frozenset[str]:
    """Accepted words that are also names. No game reads them, so `lists_version` omits them."""
    return frozenset(_text("either-case").split())


@cache
def lists_version() -> str:
    """A checksum of the lists. A match can be replayed only with the lists that it began with."""
    texts = map(_text, ("accept", "suggest", "names", "blocked"))
    return f"{crc32(''.join(texts).encode()):08x}"


@cache
def blocked_words() -> frozenset[str]:
    return frozenset(_text("blocked").split())


@cache
def wide_list() -> dict[str, int]:
    """Words that a child may have meant, each with its SCOWL size, which is lower if commoner.

    It has adult words, so only teachers may be shown them.
    """
    return {word: int(size) for word, size in _tagged("meant")}
