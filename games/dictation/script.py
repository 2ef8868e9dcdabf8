"""The words and sentences to read aloud, and the gapped sentences that a screen may show."""

import re
from collections.abc import Collection

from msgspec import Struct

from games.views import Answer, Marked
from games.words.dictionary import plain

GAP = "_____"
HIDDEN = "•••"
"""In place of another word that is being tested."""
SHORTEST_STEM = 4
"""Words this long are also hidden inside other words: "jumped" would give away "jump"."""
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*(?:(?<=s)['’])?")


class SpokenWord(Struct, frozen=True, array_like=True):
    word: str
    """As it is recorded, with no capitals."""
    written: str
    sentence: str = ""


class Script(Struct, frozen=True, omit_defaults=True):
    """A match's own copy of a spelling list, so that it still replays after the list is edited."""

    lines: tuple[SpokenWord, ...] = ()
    keys: str = ""
    """The characters that can be typed."""
    english: bool = True
    """Tablets read no other language aloud."""
    earlier: tuple[Marked, ...] = ()
    """The child's answers before their test was cut short."""

    def line(self, word: str) -> SpokenWord | None:
        return next((each for each in self.lines if each.word == word), None)


def question_for(line: SpokenWord, also_hidden: Collection[str] = ()) -> Answer:
    gapped = with_gap(line, also_hidden)
    return Answer(line.word, True, written=line.written, sentence=line.sentence, gapped=gapped)


def with_gap(line: SpokenWord, also_hidden: Collection[str] = ()) -> str:
    """The word's sentence, with the word and any of `also_hidden` blanked out."""
    covers = dict.fromkeys(also_hidden, HIDDEN) | dict.fromkeys(
        (line.word, plain(line.written)), GAP
    )
    stems = sorted((each for each in covers if len(each) >= SHORTEST_STEM), key=len, reverse=True)
    # A short word is hidden only where it is whole, has an ending, or is joined on by a mark.
    short = "|".join(re.escape(each) for each in covers if len(each) < SHORTEST_STEM) or "(?!)"
    inside = re.compile(
        "|".join([*map(re.escape, stems), rf"(?<!\w)(?:{short})(?=(?:s|ed|ing)?(?!\w))"])
    )

    def covered(found: re.Match[str]) -> str:
        word = plain(found[0])
        if word in covers:
            return covers[word]
        rest = inside.sub(lambda part: covers[part[0]], word)
        return found[0] if rest == word else rest

    return _WORD.sub(covered, line.sentence)
