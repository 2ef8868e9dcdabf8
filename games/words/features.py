"""The spelling patterns in a word, and those that a child's spelling of it missed.

Letters alone mislead (have, bread, cow), so words are tagged beforehand from how they are said. A
line of features.txt, which is sorted, has a word, its tags, and then notes. A tag is three
characters: the feature's code, and where its letters start and end. A note is DICTATED, or a number
that is shared by words that sound the same.

`tests.tools.features` writes that file. A misspelling misses a feature only if that feature's own
letters are wrong: "caik" misses silent-e, and "kake" misses nothing.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from games.words.dictionary import GRADES, english

FEATURES = (
    "short-vowels",
    "digraphs",
    "blends",
    "silent-e",
    "vowel-teams",
    "r-controlled",
    "other-vowels",
    "doubling",
    "dropping-e",
    "y-to-i",
    "affixes",
    "tricky",
)
CODES = "SHBEVROPDYAT"
PLACES = "0123456789abcdefghijklmnopqrstuvwxyz"
DICTATED = "*"
VOWELS = frozenset("aeiouy")


class Tag(NamedTuple):
    feature: str
    start: int
    end: int
    """For dropping-e it equals `start`, and marks the place where the e was dropped."""


@cache
def _lines() -> list[str]:
    return (files("games.words") / "data" / "features.txt").read_text("utf-8").splitlines()


def _entry(word: str) -> tuple[str, list[str]]:
    lines = _lines()
    place = bisect_left(lines, word + " ")
    if place < len(lines):
        found, tags, *notes = lines[place].split(" ")
        if found == word:
            return tags, notes
    return "", []


def tags_of(word: str) -> list[Tag]:
    text, _ = _entry(word)
    return [
        Tag(FEATURES[CODES.index(code)], PLACES.index(start), PLACES.index(end))
        for code, start, end in zip(text[::3], text[1::3], text[2::3], strict=True)
    ]


@lru_cache(maxsize=16384)
def features_of(word: str) -> tuple[str, ...]:
    """The word's features, in the order of FEATURES. Empty for a word with no tags."""
    return tuple(dict.fromkeys(tag.feature for tag in tags_of(word)))


def missed(spelled: str, meant: str) -> tuple[str, ...]:
    """The features of the word meant whose letters the child got wrong."""
    wrong = {tag.feature for tag in missed_tags(spelled, meant, tags_of(meant))}
    return tuple(feature for feature in features_of(meant) if feature in wrong)


def missed_tags(spelled: str, meant: str, tags: Iterable[Tag]) -> set[Tag]:
    """The tags whose letters the child got wrong."""
    slips = list(_slips(spelled, meant))
    return {
        tag
        for tag in tags
        for start, end, written in slips
        if (
            _changed(tag, start, end, written)
            if end > start
            else _added(tag, start, written, meant)
        )
    }


def _slips(spelled: str, meant: str) -> Iterator[tuple[int, int, str]]:
    """Each stretch of the word that differs, and what was written in its place."""
    ours = theirs = 0
    for block in LCSseq.editops(meant, spelled).as_matching_blocks():
        if block.a > ours or block.b > theirs:
            yield ours, block.a, spelled[theirs : block.b]
        ours, theirs = block.a + block.size, block.b + block.size


def _changed(tag: Tag, start: int, end: int, written: str) -> bool:
    if tag.feature == "dropping-e":
        return start == tag.start and written.startswith("e")
    if tag.feature == "doubling" and len(written) == 2 and written[0] == written[1]:
        return False  # "rappit" has the wrong letter, but doubles it
    return start < tag.end and tag.start < end


def _added(tag: Tag, place: int, extra: str, meant: str) -> bool:
    """Whether letters put in at this place spoil the feature."""
    if tag.feature == "dropping-e":
        doubled = extra == meant[tag.start - 1] and tag.start - 1 <= place <= tag.start
        return doubled or (extra == "e" and (place == tag.start or meant[tag.start : place] == "e"))
    if tag.start < place < tag.end:
        return True
    if tag.feature == "short-vowels" and extra == "e" and place == len(meant) == tag.end + 1:
        return True  # "cate" for cat
    if place == tag.end:
        letter, beside = meant[place - 1], extra[0]
    elif place == tag.start:
        letter, beside = meant[place], extra[-1]
    else:
        return False
    if tag.feature == "affixes":
        return beside == letter or place == len(meant)
    # Two vowels are read together, as are a letter and its double.
    return beside == letter or {letter, beside} <= VOWELS


@cache
def words_with(feature: str, grade: str) -> tuple[str, ...]:
    """Words known by that grade that can be spelled from hearing them, with no sentence."""
    known = GRADES[: GRADES.index(grade) + 1]
    suggest = english().suggest
    return tuple(w for w in _dictated() if suggest[w] in known and feature in features_of(w))


@cache
def _dictated() -> list[str]:
    words = (line.partition(" ")[0] for line in _lines() if DICTATED in line)
    return [word for word in words if word in english().suggest]


def has_homophone(word: str) -> bool:
    return bool(set(_entry(word)[1]) - {DICTATED})


def sound_alike(a: str, b: str) -> bool:
    """Whether two words are homophones. A word's US and UK spellings are not."""
    shared = set(_entry(a)[1]) & set(_entry(b)[1]) - {DICTATED}
    return a != b and bool(shared) and {english().accept.get(w) for w in (a, b)} != {"us", "uk"}
