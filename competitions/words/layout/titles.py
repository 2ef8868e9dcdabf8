"""Finds single words that head a list or a column, by how they differ from the other words."""

from itertools import groupby

from competitions.words.layout import cues
from competitions.words.layout.pieces import (
    LONGEST_WEEKLY_LIST,
    Known,
    Piece,
    Row,
    doubt_all,
    mostly_lower_case,
    share,
    taken,
)


def mark_titles(rows: list[Row], is_name: Known) -> None:
    is_dictionary = len(rows) > LONGEST_WEEKLY_LIST
    rows = rows[:50] if is_dictionary else rows
    _mark_header_cells(rows)
    if mostly_lower_case(_words(rows)):
        _mark_beside_notes(rows, is_name)
    _mark_column_titles(rows, is_name)
    _mark_among_notes(rows)
    shape = _Shape(rows, is_name)
    if len(shape.words) > 2:
        lone = shape.lone[:1] if is_dictionary else shape.lone
        doubt_all([each for each in lone if shape.is_title(each)], "title")


def _words(rows: list[Row]) -> list[Piece]:
    return taken(each for row in rows for each in row)[:LONGEST_WEEKLY_LIST]


def _mark_header_cells(rows: list[Row]) -> None:
    """A table from Word can arrive with each cell of its header on a line of its own."""
    top = [each for each in _words(rows[:20]) if not each.marked]
    for is_header, run in groupby(top, lambda each: cues.names_a_column(each.text)):
        cells = list(run)
        routine = {"cover", "write", "check"} <= {each.text.lower() for each in cells}
        opens = len(cells) > 1 and cells[0] is top[0] and cues.names_the_words(cells[0].text)
        titled = not any(each.text.islower() or cues.is_day_or_month(each.text) for each in cells)
        if is_header and (routine or (opens and titled)):
            doubt_all(cells, "title")


def _mark_beside_notes(rows: list[Row], is_name: Known) -> None:
    """In a lower-case list, capitals beside a heading or a note are more of it: "Owls - Year 3"."""
    for row in rows:
        words = taken(row)
        headed = any(each.doubt == "heading" and not each.in_brackets for each in row)
        if headed and all(each.could_be_a_title for each in words):
            doubt_all(words, "title")
        elif len(row) > 1 and row[1].doubt == "meaning" and not row[0].text.islower():
            numbered_name = row[0].marked and is_name(row[0].text.lower())
            row[0].doubt = row[0].doubt if numbered_name else "title"


def _mark_column_titles(rows: list[Row], is_name: Known) -> None:
    """Such as "Owls  Robins  Wrens", above columns of words in lower case."""
    filled = [words for row in rows[:40] if (words := taken(row))]
    if len(filled) < 2 or len(top := filled[0]) < 2:
        return
    names = share(top, lambda each: is_name(each.text.lower())) > 0.5
    titled = all(each.could_be_a_title for each in top) and mostly_lower_case(_words(filled[1:]))
    if titled and (len(filled[1]) == len(top) or not names):
        doubt_all(top, "title")


def _mark_among_notes(rows: list[Row]) -> None:
    """Marks a topic such as "homophones" when the lines above and below it are both notes."""
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        among_notes = not taken(above + below) and above[0].line + 2 == below[0].line
        if among_notes and taken(row) == row[:1] and cues.is_topic(row[0].text):
            row[0].doubt = "title"


class _Shape:
    """How a list's words are laid out, to compare each word that has a line to itself."""

    def __init__(self, rows: list[Row], is_name: Known) -> None:
        self.words = _words(rows)
        self.lone = [row[0] for row in rows if taken(row) == row == row[:1] and not row[0].marked]
        self._is_name = is_name
        self._lines = {row[0].line for row in rows}
        self._word_lines = {each.line for each in self.words}
        self._numbered_lines = {each.line for each in self.words if each.marked}
        self._lone_is_rare = len(self.lone) < len(self.words) / 3
        self._single_spaced = share(self.lone, lambda e: e.line + 1 in self._word_lines) > 0.5

    def is_title(self, piece: Piece) -> bool:
        others = [each for each in self.words if each is not piece]
        word, capital = piece.bare.lower(), not piece.bare.islower()
        if cues.is_day_or_month(word) and any(cues.is_day_or_month(each.text) for each in others):
            return False
        if cues.is_colour(word):
            colours = [each.text for each in others if cues.is_colour(each.text)]
            if any(map(str.islower, colours)) and not any(map(str.istitle, colours)):
                return False
            if capital and _differs_in_case(piece, others) and (colours or not self._single_spaced):
                return True
        first, follows_a_word = piece is self.words[0], piece.line - 1 in self._word_lines
        opens = not follows_a_word and piece is not self.words[-1]
        set_apart = opens and self._single_spaced and piece.line + 1 not in self._lines
        stands_out = capital and _differs_in_case(piece, others)
        alike = first and _shares_the_pattern(word, others)

        if cues.is_title_word(word):
            topic = cues.is_topic(word) and not alike and (first or (opens and capital))
            heads = opens and capital and (self._lone_is_rare or set_apart)
            return stands_out or topic or heads or (first and self._lone_is_rare)
        if self._lone_is_rare:
            tops = first and (capital or share(others, lambda each: each.marked) > 0.7)
            return tops or (stands_out and not (self._is_name(word) and follows_a_word))
        if first and set_apart and capital and not alike:
            return True
        heads = first or (opens and self._single_spaced) or piece.line + 1 in self._numbered_lines
        # A name has its capital anyway, and a tablet gives one to a list's first word.
        excused = alike or cues.is_glue(word) or self._is_name(word)
        return stands_out and heads and (set_apart or not excused)


def _differs_in_case(piece: Piece, others: list[Piece]) -> bool:
    if piece.text.isupper():
        return share(others, lambda each: each.text.isupper()) < 0.2
    return mostly_lower_case(others)


def _shares_the_pattern(word: str, others: list[Piece]) -> bool:
    """Whether the word resembles the others, as "word" does "work" and "world", or "list" and
    "week"."""
    lower = [each.text.lower() for each in others]
    starts = sum(each[:3] == word[:3] for each in lower)
    ends = sum(each[-2:] == word[-2:] for each in lower)
    terms = sum(map(cues.is_title_word, lower)) if cues.is_title_word(word) else 0
    return starts >= max(1, len(lower) / 10) or max(ends, terms) >= max(1, len(lower) / 3)
