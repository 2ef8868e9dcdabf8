"""Reading a list of words as people type one: numbered, with commas, in columns, headed."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from competitions.roster.importing.text import Unreadable, as_text, tidy
from games.inputs import MOST_LETTERS
from games.words.dictionary import MARKS, plain

LARGEST_LIST_BYTES = 3_500_000
LONGEST_QUOTE = 60
HEADER_WITHIN = 6

_LABEL_WORDS = (
    "week|wk|term|unit|year|grade|group|set|level|lesson|list|"
    "spellings?|words?|name|date|test|class"
)
_LABEL = re.compile(rf"(?i)\b(?:{_LABEL_WORDS})\b")
_WORD_COLUMN = re.compile(r"(?i)(?:\w+ )?(?:spellings?|words?)\W*")
_HEADER_CELL = re.compile(
    rf"(?i)(?:\w+ )?(?:{_LABEL_WORDS}|#|no|number|definition|meaning|sentence|example|notes?|"
    r"look|say|cover|write|check|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri)(?:day)?)\W*"
)
_NUMBERING = re.compile(r"(?:^|(?<=\s))(?:\(?#?\d{1,6}(?:[.):]|\s+[-–]|\b)|\(?[a-zA-Z][.)](?=\s))")
_BULLETS = re.compile(r"[•◦▪●○■□☐✓✔·*→►]|(?:^|(?<=\s))[-–—]+(?=\s)|_{2,}|\.{2,}|…")
_NOTE = re.compile(r"\([^()\n]{2,80}\)|\[[^\[\]\n]{1,80}\]")
_ENDING = re.compile(r"\b([^\W\d]{2,20})\(([a-z]{1,6})\)")
"""England's statutory lists write two words as accident(ally)."""
_ABOUT_THE_LIST = re.compile(r"(?i)\b(?:name|date|due|test|class|teacher|focus|rule|objective)\b")
_MEANING = re.compile(r"^\W*(?:\d+\W+)?[^\W\d][\w'’-]*(?=(?:\s+[-–—=]|:)\s+\S+\s+\S)")
_LAST_AND = re.compile(r"(,(?:\s*[^\s,]{1,20})?)\s(?:and|&)\s(?=[^\s,]+$)")
_CELLS = re.compile(r"[\t,;|/、，]|\s{2,}")


Lines = list[tuple[int, str]]


@dataclass(frozen=True)
class Unusable:
    line: int
    text: str
    reason: str


@dataclass
class Read:
    words: dict[str, int] = field(default_factory=dict)
    """Each word, in order, and the line that it is on."""
    unusable: list[Unusable] = field(default_factory=list)

    def skip(self, line: int, text: str, reason: str) -> None:
        shown = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
        self.unusable.append(Unusable(line, shown, reason))

    def keep_only(self, fault: Callable[[str], str | None]) -> None:
        for word, line in list(self.words.items()):
            if reason := fault(word):
                del self.words[word]
                self.skip(line, word, reason)
        self.unusable.sort(key=lambda each: each.line)


def text_of(data: bytes) -> str:
    if len(data) > LARGEST_LIST_BYTES:
        raise Unreadable(_("This is larger than 3.5 MB. Add it in parts."))
    return as_text(data, _("This is not plain text. Open it, copy the words, and paste them here."))


def read_words(text: str, most: int) -> Read:
    """Refuses more than `most` different words."""
    lines = [
        (n, line.strip(" ")) for n, line in enumerate(tidy(text).split("\n"), 1) if line.strip()
    ]
    if len(lines) > 2 * most + 100 or any(len(line) > 40 * most for _n, line in lines):
        raise _too_many(most)
    read, rows, heading = Read(), [], _("This looks like a heading or a note, not a word.")
    above, lines = _under_header(lines)
    for number, line in above:
        read.skip(number, line, heading)
    for number, line in lines:
        # Most of a long list is one plain word to a line.
        if line.isalpha():
            rows.append((number, [line]))
            continue
        cells, aside = _cells(line.strip())
        rows.append((number, cells))
        if re.search(r"\w", aside):
            read.skip(number, aside, heading)

    cells_in = [(number, cell) for number, cells in rows for cell in cells]
    # Where most entries are single words, one with a space in it is a phrase.
    spaces_separate = 2 * sum(" " in cell for _n, cell in cells_in) > len(cells_in)
    # Above words in lower case, "Autumn Term" is a title.
    first = next((number for number, cell in cells_in if cell[0].islower()), 0)
    for number, cell in cells_in:
        if number < first and " " in cell and len(cell.split()) < 5:
            read.skip(number, cell, heading)
            continue
        for entry in cell.split() if spaces_separate else [cell]:
            word = plain(entry).strip(""""“”„«»‘.¡!¿?:""")
            word = word if re.fullmatch(r"\w+s'", word) and "‘" not in entry else word.strip("'")
            if reason := _fault(word, read):
                read.skip(number, entry, reason)
            else:
                read.words[word] = number
            if len(read.words) > most or len(read.unusable) > 2 * most + 100:
                raise _too_many(most)
    read.unusable.sort(key=lambda each: each.line)
    return read


def _under_header(lines: Lines) -> tuple[Lines, Lines]:
    """A table's header with any title above it, and its rows cut down to the columns of words."""
    for place, (_n, line) in enumerate(lines[:HEADER_WITHIN]):
        delimiter = max("\t,;|", key=line.count)
        cells = _row(line, delimiter)
        named = [cell for cell in cells if cell]
        columns = [n for n, cell in enumerate(cells) if _WORD_COLUMN.fullmatch(cell)]
        labels = sum(bool(_HEADER_CELL.fullmatch(cell)) for cell in named)
        # "word, work, world" is a row of spellings, and so is "word" under other words.
        if columns and 2 * labels > len(named) and (len(named) > 1 or place == 0):
            rows = lines[place + 1 :]
            if len(cells) > 1:
                rows = [(n, _only(columns, _row(each, delimiter))) for n, each in rows]
            return lines[: place + 1], rows
    return [], lines


def _row(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line[:4000]], delimiter=delimiter))]


def _only(columns: list[int], cells: list[str]) -> str:
    return "\t".join(cells if len(cells) == 1 else (c for n, c in enumerate(cells) if n in columns))


def _cells(line: str) -> tuple[list[str], str]:
    """The entries on a line, and whatever else it has: a heading, a label or a meaning."""
    if line.startswith(("#", "sep=")) and not re.match(r"#\d", line):
        return [], line
    label, colon, rest = line.partition(":")
    if colon and len(label) < LONGEST_QUOTE and not label.strip("#() ").isdecimal():
        if not rest.strip(" _\t,;") or _ABOUT_THE_LIST.search(label):
            return [], line
        after = list(_split(rest))
        # "ai: rain, train" is a label and its words, but "friend: one I like" is a meaning.
        if _LABEL.search(label) or (len(after) > 1 and not any(" " in each for each in after)):
            return _entries(rest.strip()), label + colon
    bare = _NOTE.sub("  ", _ENDING.sub(r"\1, \1\2", line))
    if meaning := _MEANING.match(bare):
        return _entries(meaning[0]), bare[meaning.end() :].strip()
    return (cells, "") if (cells := _entries(bare)) else ([], line)


def _entries(line: str) -> list[str]:
    line = _LAST_AND.sub(r"\1,", line)
    return [] if _is_prose(_CELLS.split(line.strip())[0]) else list(_split(line))


def _split(line: str) -> Iterator[str]:
    for cell in _CELLS.split(_BULLETS.sub("  ", line.replace('"', ""))):
        yield from filter(None, map(str.strip, _NUMBERING.split(cell.strip())))


def _is_prose(cell: str) -> bool:
    """Such as "Week 5 spellings", or "Please practise these every night."."""
    words = _NUMBERING.sub("", cell, 1).split() if _NUMBERING.match(cell) else cell.split()
    titled = re.search(rf"(?i)\b(?:{_LABEL_WORDS}) #?\d+(?![.)])\b|\bspellings?\b", " ".join(words))
    return len(words) > 1 and bool(titled or (len(words) > 3 and cell.endswith((".", "!", "?"))))


def _fault(word: str, read: Read) -> str | None:
    if " " in word:
        return _("This is more than one word.")
    if not (word.isalpha() or re.sub(f"[{MARKS}]", "", word).isalpha()):
        return _("This has something in it that is not a letter.")
    if len(word) < 2:
        return _("A word needs two letters or more.")
    if len(word) > MOST_LETTERS:
        return _("This is longer than %(most)s letters.") % {"most": MOST_LETTERS}
    return _("This is on the list already.") if word in read.words else None


def _too_many(most: int) -> Unreadable:
    shown = number_format(most, force_grouping=True)
    return Unreadable(_("This holds more than %(most)s words.") % {"most": shown})
