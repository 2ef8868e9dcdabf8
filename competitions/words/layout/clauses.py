"""Reading one column of a line: labels and their words, words and their meanings, sentences."""

import re
from collections.abc import Iterator
from itertools import takewhile

from competitions.words.layout import cues
from competitions.words.layout.pieces import Doubt, Piece, doubt_all, taken

MOST_LABELS = 6
"""The most labels in a row, as in "Autumn 1: Week 2 - Bonus words:"."""

_SENTENCE_END = re.compile(r"(?<=[\w)'\"”][.!?])(?<!Mr\.)(?<!Ms\.)(?<!Mrs\.) +(?=[A-Z¡¿])")
_NEXT_LABEL = re.compile(
    rf"(?i)(?<=[\w,.;] ) {{0,40}}(?=(?:{cues.KIND_OF_WORDS}|{cues.COUNTED}|challenge|bonus) ?:|"
    rf"(?-i:(?=[A-Z]))(?:{cues.KIND_OF_WORDS}|{cues.COUNTED}|\w{{1,12}}(?: \w{{1,12}})?:))"
)
_LABEL_END = re.compile(r":(?!\d\d|//)|\s[-–—=](?=\s)|(?<=\w)[-–](?= )|(?<=\w)—|\be\.g\.")
_LABEL_WITHOUT_COLON = re.compile(
    rf"(?i)(?:(?:{cues.KIND_OF_WORDS}|{cues.COUNTED}|{cues.DATE}|{cues.VOWEL_SOUND}|"
    r"(?-i:Spellings?|Words)\b)[ ,.]+){1,5}"
)
_HEADING_THEN_WORD = re.compile(r"(.*(?:[/\"”]\s?-?|\d| -|\. ) {0,9})([^\W\d][\w']{0,30})")
_SENTENCE_THEN_WORD = re.compile(r"(?i)(.* (?:are|is|be|include|like|words|spell|learn|son)) (\S+)")
_DASH = re.compile(r"\s[-–—]+\s|(?<=\w)[–—](?=\w)")
_DASHED_ROW = re.compile(r"[\w']+(?: +[-–—] +[\w']+){3,}")
_LAST_AND = re.compile(r"(?:^|\s)(?:and|&|y)\s(?=\S+$)")


def pieces_in(line: int, cell: str, marked: bool) -> list[Piece]:
    pieces = [each for clause in _clauses(cell) for each in _labelled(line, clause, marked)]
    for each in pieces:
        each.marked = marked
    return pieces


def _clauses(cell: str) -> Iterator[str]:
    """Splits a cell at each new sentence, and at a label such as "Bonus words" that follows
    words."""
    for sentence in _SENTENCE_END.split(cell):
        start = 0
        for label in _NEXT_LABEL.finditer(sentence):
            if _ends_in_words(sentence[max(start, label.start() - 200) : label.start()]):
                yield sentence[start : label.start()].strip()
                start = label.end()
        yield sentence[start:]


def _ends_in_words(text: str) -> bool:
    last = text.split()[-2:]
    if len(last) < 2 or (last[1].istitle() and not last[0].endswith(",")):
        return False
    return not (any(map(cues.is_glue, last)) or cues.is_heading(" ".join(last)))


def _labelled(line: int, text: str, marked: bool, depth: int = 0) -> list[Piece]:
    """Before a colon or a dash is a label, or a word with its meaning, or just another word."""
    is_chain = _DASHED_ROW.fullmatch(text) and not text.split()[0].istitle()
    end = _LABEL_END.search(text) if depth < MOST_LABELS and not is_chain else None
    if not end:
        return _unlabelled(line, text)
    left, right = text[: end.start()].strip(), text[end.end() :].strip()
    colon = end[0] in (":", "e.g.")
    if cues.is_sound(left + end[0]) and cues.is_heading(text):
        return [Piece(line, text, "heading")]
    before = _listed(line, left)
    after = _labelled(line, right, False, depth + 1) if right else []
    label = Piece(line, text[: end.end()].strip(), "heading")

    if before == taken(before) and before and not _is_label_word(left, right, colon, marked):
        # "Owls: words like these: cat, hat, mat" has two labels.
        leads_to_words = not left.islower() and after and after[0].doubt and len(after) > 3
        if leads_to_words and not marked:
            return [label, *after]
        if " " not in left and right and _is_meaning(right, after, colon and left.islower()):
            return [*before, Piece(line, text[end.start() :].strip(), "meaning")]
        # "rain - train" is two words, but "Pets - cat, dog, fish" has a label.
        if not colon and (left.islower() or right.count(",") < 2):
            for each in before + after:
                each.parted = True
            return before + after
        if " " not in left:
            label = Piece(line, left, "title")
    return [label, *after] if _introduces(left, right, after) else [Piece(line, text, "heading")]


def _is_label_word(left: str, right: str, colon: bool, marked: bool) -> bool:
    """Whether `left` is a label, as in "Bonus: cat", but not "3. Name - What is your name?"."""
    if not cues.is_title_word(left) or (left.islower() and not colon):
        return False
    explained = (cues.is_phrase(right) or cues.is_sentence(right)) and not cues.is_heading(right)
    return not (explained and (left.islower() or marked))


def _is_meaning(text: str, pieces: list[Piece], after_colon: bool) -> bool:
    """Whether the text after a word is its meaning, as in "friend: one I like", but not in "rain -
    train" or "Pets: cat, dog"."""
    if pieces != taken(pieces) or cues.is_phrase(text):
        return True
    spaced = sum(each.spaced for each in pieces)
    if after_colon:
        return len(pieces) < 2 or spaced > 0
    return 2 * spaced >= len(pieces) and not _DASH.search(text) and len(text.split()) < 4


def _introduces(label: str, rest: str, pieces: list[Piece]) -> bool:
    """Whether a label has words after it, and not a title as in "Week 9: Contractions".

    Marks those words as offered, or as an aside if the label is about something else.
    """
    count = sum(len(each.text.split()) for each in pieces if each.doubt in (None, "aside"))
    offered, about = cues.offers_words(label), cues.is_about_the_list(label)
    if not count or (
        count < 3 and (about or not (offered or cues.is_sound(label) or rest.islower()))
    ):
        return False
    for each in taken(pieces):
        each.offered |= offered
    if about or (len(cues.WORD.findall(label)) > 2 and cues.is_sentence(label + ".")):
        doubt_all((each for each in taken(pieces) if not each.offered), "aside")
    return True


def _unlabelled(line: int, text: str) -> list[Piece]:
    return _label_then_words(line, text) or _word_then_example(line, text) or _flattened(line, text)


def _label_then_words(line: int, text: str) -> list[Piece]:
    """Splits a line such as "Week 3 cat hat mat". Empty if it is not of that form."""
    if not (label := _LABEL_WITHOUT_COLON.match(text)):
        return []
    rest = text[label.end() :]
    after = _listed(line, rest)
    fewest = 2 if "words" in label[0].lower() else 3
    if len(rest.split()) < fewest or cues.is_phrase(rest) or after != taken(after):
        return []
    is_title = len(after) < 3 and (not rest[0].islower() or re.search(r"\d", rest))
    return [] if is_title else [Piece(line, label[0].strip(), "heading"), *after]


def _word_then_example(line: int, text: str) -> list[Piece]:
    """Splits a line such as "knee I hurt my knee.". Empty if it is not of that form."""
    first, _, rest = text.partition(" ")
    rest, word = rest.strip(), first.lower().strip(".,")
    if not (rest[:1].isupper() and cues.WORD.fullmatch(word) and cues.is_sentence(rest)):
        return []
    fits = word in cues.WORD.findall(rest.lower()) or (first.islower() and rest.endswith("."))
    return [Piece(line, first), Piece(line, rest, "meaning")] if fits else []


def _flattened(line: int, text: str) -> list[Piece]:
    """Text from a PDF can have a heading and then its words, with only a space between."""
    pieces, parts = _listed(line, text), text.split()
    count = len(list(takewhile(cues.is_plain_word, reversed(parts))))
    if [each.doubt for each in pieces] != ["heading"] or not len(parts) > count > 4:
        return pieces
    return [Piece(line, " ".join(parts[:-count]), "heading"), Piece(line, " ".join(parts[-count:]))]


def _listed(line: int, text: str) -> list[Piece]:
    """Words between commas or dashes, unless those belong to a sentence or a heading."""
    cells = [cell.strip() for cell in re.split("[,;]", _DASH.sub(",", text)) if cell.strip()]
    if len(cells) > 1:
        cells[-1:] = _LAST_AND.split(cells[-1])
    cells = [re.sub(r" {1,9}/ {1,9}", "/", cell) for cell in cells if cues.WORD.search(cell)]
    if len(cells) > 2 and " " not in cells[1] + cells[2]:
        if opening := _SENTENCE_THEN_WORD.fullmatch(cells[0]):
            doubt: Doubt | None = None if cues.offers_words(opening[1]) else "aside"
            words = [Piece(line, each, doubt, parted=True) for each in (opening[2], *cells[1:])]
            return [Piece(line, opening[1], "heading"), *words]
        if _doubt(cells[0]) == "heading" and (opening := _HEADING_THEN_WORD.fullmatch(cells[0])):
            cells[:1] = opening.groups()
    pieces = [Piece(line, cell, _doubt(cell), parted=len(cells) > 1) for cell in cells]
    if _reads_as_one(text, pieces):
        return [Piece(line, text, "sound" if cues.is_sound(text) else "heading")]
    return pieces


def _reads_as_one(text: str, pieces: list[Piece]) -> bool:
    """Whether commas join one heading or sentence, as in "Long o, oa, ow", and not a list."""
    single = sum(not each.spaced for each in taken(pieces))
    few = 2 * single < len(pieces)
    doubts = [each.doubt for each in pieces]
    headed = "heading" in doubts or 2 * doubts.count("sound") > len(pieces)
    sentence = few and len(pieces) > 1 and cues.is_sentence(text)
    return (headed and (few or single < 3)) or sentence or cues.is_routine(text)


def _doubt(cell: str) -> Doubt | None:
    if cues.is_sound(cell.strip("'\"“”‘.")):
        return "sound"
    in_columns = cell.islower() and all(map(str.isalpha, re.split(" {3,}", cell)))
    if cell.isalpha() or in_columns or cues.is_long_row(cell):
        return None
    return "heading" if cues.is_heading(cell) or cues.is_sentence(cell) else None
