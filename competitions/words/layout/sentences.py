"""Finding the sentence that goes with each word: beside it, or on the line below."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from competitions.words.layout import cues, word_columns

_MARK = r"[^\w\"'“‘]{0,3}(?:\(?\d{1,3}[.):]?(?: ?[-–])?|\(?[a-z][.)](?=\s)|o(?=\t))?\s{0,9}"
_WORD = rf"[*\"“‘]{{0,2}}({cues.WORD.pattern})\.?[*\"”']{{0,2}}"
_ALONE = re.compile(rf"({_MARK}){_WORD}")
_BESIDE = re.compile(
    rf"({_MARK}){_WORD}(?: \([\w. ]{{1,12}}\))?"
    r"(?: *(?:[-–—]{1,2}>?(?= |[A-Z\"“])|[–—:=→]) *| +(?=[A-Z(\"“]))(\S.*)"
)
_WRAPPED = re.compile(r"\((.*)\)|[\"“]([^\"“”]*)[\"”]")
_NUMBER = re.compile(r"\W*\d*\W*")


class Pair(NamedTuple):
    word: str
    sentence: str
    marked: bool
    """It has a number or a bullet."""


def sentences_in(
    lines: word_columns.Lines, header: tuple[int, str] | None
) -> dict[int, list[Pair]]:
    """The pairs by line number. A line that holds only the sentence for the word above maps to
    []."""
    if header and (in_columns := _under_their_title(lines, *header)) is not None:
        return in_columns
    has_header = header is not None
    found = {n: pairs for n, line in lines if (pairs := _pairs(line, has_header))}
    found |= _on_the_line_below([each for each in lines if each[0] not in found])
    every = [pair for pairs in found.values() for pair in pairs]
    capitalised = not any(each.word.islower() for each in every)
    usual = sum(_uses(each.sentence, each.word) for each in every) > 1
    inner = {number for number, _line in lines[1:-1]}

    def is_a_spelling(number: int, pair: Pair) -> bool:
        """A note such as "Reminder: Bring your book." has a capital, and no number."""
        if pair.marked or pair.word.islower() or has_header:
            return True
        among_its_like = capitalised and usual and number in inner
        if _uses(pair.sentence, pair.word):
            return among_its_like or not _is_a_label(pair.word)
        return among_its_like and not _is_a_label(pair.word)

    notes = {n for n, pairs in found.items() if not all(is_a_spelling(n, each) for each in pairs)}
    notes |= {
        under for (n, _a), (under, _b) in pairwise(lines) if n in notes and not found.get(under)
    }
    return {number: pairs for number, pairs in found.items() if number not in notes}


def _on_the_line_below(lines: word_columns.Lines) -> dict[int, list[Pair]]:
    """Words with their sentence on the next line. It needs two such pairs, since one can be chance,
    as when "the" is above "Please learn the words."."""
    found: dict[int, list[Pair]] = {}
    for (number, line), (under, below) in pairwise(lines):
        alone, sentence = _ALONE.fullmatch(line.strip("\t,; ")), _unwrapped(below.strip("\t,; "))
        if alone and _is_whole(sentence) and _uses(sentence, alone[2]):
            found[number], found[under] = [Pair(alone[2], sentence, bool(alone[1]))], []
    return found if len(found) > 2 else {}


def _under_their_title(
    lines: word_columns.Lines, top: int, header: str
) -> dict[int, list[Pair]] | None:
    """Pairs a "Word" column with a "Sentence" column, whatever that holds. None without both."""
    delimiter = max("\t,;|", key=header.count)
    titles = word_columns.row(header, delimiter)
    words = [n for n, cell in enumerate(titles) if cues.names_the_words(cell)]
    sentences = [n for n, cell in enumerate(titles) if cues.names_the_sentences(cell)]
    if not words or len(words) != len(sentences):
        return None
    found = {}
    for number, line in (each for each in lines if each[0] > top):
        cells = word_columns.row(line, delimiter)
        if delimiter == "," and sentences == [len(titles) - 1]:
            # A sentence with commas of its own, that was typed and so not quoted.
            cells[sentences[0] :] = [", ".join(filter(None, cells[sentences[0] :]))]
        cells += [""] * len(titles)
        filled = [(cells[w], cells[s]) for w, s in zip(words, sentences, strict=True) if cells[w]]
        alone = [(word, each) for cell, each in filled if (word := _ALONE.fullmatch(cell))]
        if len(alone) == len(filled) and any(each for _word, each in alone):
            found[number] = [Pair(word[2], each, bool(word[1])) for word, each in alone]
    return found


def _pairs(line: str, has_header: bool) -> list[Pair]:
    for delimiter in "\t|;,":
        if delimiter in line and (pairs := list(_in_cells(line, delimiter, has_header))):
            return pairs
    beside = _BESIDE.fullmatch(_unwrapped(line.strip("\t,; ")))
    if beside and "\t" not in beside[3] and _goes_with(beside[2], _unwrapped(beside[3])):
        return [Pair(beside[2], _unwrapped(beside[3]), bool(beside[1]))]
    return []


def _in_cells(line: str, delimiter: str, has_header: bool) -> Iterator[Pair]:
    """Under a header, other columns are passed over. Without one, they may be more words."""
    cells = word_columns.row(line, delimiter) if delimiter in ",;" else line.split(delimiter)
    marked = bool(cells) and cells[0].strip(" .)").isdecimal()
    cells = [_unwrapped(cell.strip()) for cell in cells if not _NUMBER.fullmatch(cell)]
    words = [_ALONE.fullmatch(cell) for cell in cells]
    if has_header:
        sentences = [cell for cell, word in zip(cells, words, strict=True) if not word]
        tried = [(word, each) for word in filter(None, words) for each in sentences]
        used = [(word, each) for word, each in tried if _uses(each, word[2])]
        fitting = (pair for pair in used or tried[:1] if _goes_with(pair[0][2], pair[1]))
        for word, sentence in sorted(fitting, key=lambda pair: not _is_whole(pair[1]))[:1]:
            yield Pair(word[2], sentence, marked)
        return
    if delimiter == "," and len(cells) > 2 and words[0] and '"' not in line:
        # A sentence with commas of its own, that was typed and so not quoted.
        rest = line.partition(cells[0])[2].strip(" ,")
        whole = _is_whole(rest) and _uses(rest, words[0][2]) and not words[1]
        cells, words = ([cells[0], rest], words[:2]) if whole else (cells, words)
    rows = list(zip(words[::2], cells[1::2], strict=False))
    if 2 * len(rows) == len(cells) and all(w and _goes_with(w[2], each) for w, each in rows):
        yield from (Pair(w[2], each, marked or bool(w[1])) for w, each in rows if w)


def _goes_with(word: str, text: str) -> bool:
    parts = text.split()
    if len(parts) < 2 or 2 * text.count(",") > len(parts):
        return False
    # A meaning or a row of words is no sentence: "help: help helps helped".
    return _is_whole(text) or (_uses(text, word) and any(map(cues.is_glue, parts)))


def _is_whole(text: str) -> bool:
    opens = text.lstrip("\"“‘'¡¿")[:1].isupper()
    return opens and " " in text and text.rstrip("\"”'").endswith((".", "!", "?"))


def _uses(sentence: str, word: str) -> bool:
    return word.lower() in cues.WORD.findall(sentence.lower())


def _is_a_label(word: str) -> bool:
    """As in "Test: The test is on Friday."."""
    return cues.is_title_word(word) or cues.is_about_the_list(word) or cues.is_topic(word)


def _unwrapped(text: str) -> str:
    """Without the brackets or the quotation marks around all of it."""
    wrapped = _WRAPPED.fullmatch(text)
    return (wrapped[1] or wrapped[2] or "").strip() if wrapped else text
