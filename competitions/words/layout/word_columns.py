"""Tables: a header that names the column of words, or a word and its meaning on every line."""

import csv
import re

from competitions.words.layout import cues

HEADER_WITHIN = 12
"""How many lines to search for a header. A worksheet has a title and instructions first."""
LONGEST_ROW = 8000

Lines = list[tuple[int, str]]

_TOTAL = re.compile(r"\W*(?:Totals?|TOTALS?)\W+\d[\d\W]*")
_NOTES = re.compile(r"(?i)(?:notes?|comments?|remarks?|scores?|meanings?|sentences?|notas?)\W*")
_FIRST_WORD = re.compile(r"(\W{0,3}(?:\d{1,3}[.)]? *)?)([^\W\d][\w'-]*) ([\w(].*)")


def cut_to_words(lines: Lines) -> tuple[Lines, Lines]:
    """Returns a table's header and total lines, and then the other lines, cut to the word
    columns."""
    for place, (_number, line) in enumerate(lines[:HEADER_WITHIN]):
        delimiter = max("\t,;|", key=line.count)
        cells, below = row(line, delimiter), lines[place + 1 :]
        if not _is_header(cells, row(below[0][1], delimiter) if below else [], delimiter):
            continue
        totals = [below.pop()] if below and _TOTAL.fullmatch(below[-1][1]) else []
        if columns := _columns_of_words(cells):
            below = [(n, _only(columns, each, delimiter)) for n, each in below]
        return [lines[place], *totals], lines[:place] + below
    return [], lines


def _columns_of_words(header: list[str]) -> list[int]:
    """Those called "Word", or else all but the notes beside "Group 1" and "Group 2"."""
    if named := [n for n, cell in enumerate(header) if cues.names_the_words(cell)]:
        return named
    notes = [n for n, cell in enumerate(header) if _NOTES.fullmatch(cell)]
    return [n for n in range(len(header)) if n not in notes] if notes else []


def row(line: str, delimiter: str) -> list[str]:
    reader = csv.reader([line[:LONGEST_ROW]], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(reader, [])]


def _is_header(cells: list[str], below: list[str], delimiter: str) -> bool:
    named = [cell for cell in cells if cell]
    labels = [cell for cell in named if cues.names_a_column(cell)]
    if len(named) < 2 or any(":" in cell[:-1] for cell in named):
        return False
    if not below:
        # An empty table. A typed row of such words, "word, list, week", is in lower case.
        titled = len(named) == 2 or not named[-1].islower()
        return titled and labels == named and any(map(cues.names_the_words, named))
    if any(map(cues.is_counted, named)) and any(map(_NOTES.fullmatch, named)):
        return True
    over_numbers = any(
        len(cell) > 1 and cell.isalpha() and under.isdecimal()
        for cell, under in zip(cells, below, strict=False)
    )
    if over_numbers and len(cells) == len(below) and not any(map(str.isdecimal, cells)):
        return True
    if 2 * len(labels) <= len(named):
        # "Word, Hint" is a header, but "word, work, world" is a row of spellings.
        over_prose = any(" " in cell for cell in below) and len(cells) == len(below)
        return over_prose and any(map(cues.names_the_words, named))
    if any(map(cues.names_the_words, named)):
        # "week, list, word" is a row of spellings too, if the row below looks the same.
        like_below = all(cell.isalpha() for cell in below) and len(below) > 1
        return not (like_below and delimiter == "," and len(named) > 2 and named[0].islower())
    # Days above columns that are left empty, for a child to write in.
    return delimiter in "\t|" and sum(cell.isalpha() for cell in below) == 1 and len(named) > 2


def _only(columns: list[int], line: str, delimiter: str) -> str:
    cells = row(line, delimiter)
    if len(cells) <= max(min(columns), 1) or len(line) > LONGEST_ROW:
        return line
    kept = [cell for n, cell in enumerate(cells) if n in columns and cell]
    # A row with nothing in those columns is read whole, so that it is not lost.
    return "\t".join(kept) or line


def with_meanings_apart(lines: Lines) -> Lines:
    """Adds a tab where only a space parts each word from its meaning, as if bold type was lost."""
    found = {n: match for n, line in lines if (match := _FIRST_WORD.fullmatch(line))}
    entries = {
        n: match
        for n, match in found.items()
        if not cues.is_glue(match[2]) and (match[2].islower() or not cues.is_heading(match[0][:30]))
    }
    defined = sum(
        cues.is_phrase(match[3].split(",")[0])
        and (match[2].islower() or not match[3].endswith("."))
        for match in entries.values()
    )
    if defined < max(3, 0.4 * len(lines)) or len(entries) < 0.7 * len(found):
        return lines
    return [(n, entries[n].expand(r"\1\2\t\3") if n in entries else line) for n, line in lines]
