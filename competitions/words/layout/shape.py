"""Judging each piece against the rest of its list."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from competitions.words.layout import cues
from competitions.words.layout.pieces import (
    LONGEST_WEEKLY_LIST,
    Known,
    Piece,
    Row,
    doubt_all,
    share,
    taken,
)
from competitions.words.layout.titles import mark_titles

_NEXT_ENTRY = re.compile(
    r"(?i)(?<!\S)(?:ice cream|all right|a lot|no one|thank you|each other|of course|post office|"
    r"high school|(?:living|dining) room|peanut butter|seat belt|"
    r"(?:north|south) (?:america|pole)|new (?:york|zealand)|united (?:states|kingdom))(?!\S)|\S+"
)
"""The next entry in a space-separated row. A few entries that schools set contain a space."""


def judged(pieces: list[Piece], known: Known, is_name: Known) -> list[Piece]:
    """The same pieces, with rows of words taken apart and the doubtful ones marked."""
    _take_the_only_row(pieces)
    rows = _rows(pieces)
    _mark_meanings(rows)
    _mark_ends_of_sentences(rows)
    _mark_titles_of_several_words(taken(pieces))
    pieces = list(_taken_apart(pieces))
    rows = _rows(pieces)
    mark_titles(rows, is_name)
    if len(pieces) <= LONGEST_WEEKLY_LIST:
        _mark_sounds([each for each in pieces if each.doubt in (None, "sound")], known)
        _mark_asides(rows, known)
    if len(taken(pieces)) < 3:
        # With no other list, the one that looked like an aside is the list.
        for each in pieces:
            each.doubt = None if each.doubt == "aside" else each.doubt
    return pieces


def _rows(pieces: list[Piece]) -> list[Row]:
    return [list(row) for _line, row in groupby(pieces, lambda each: each.line)]


def _take_the_only_row(pieces: list[Piece]) -> None:
    """Sight words such as "He was at my" can read as a sentence. With no others, they are a row."""
    if not taken(pieces):
        for each in pieces:
            parts = each.text.split()
            if len(parts) > 4 and all(map(cues.WORD.fullmatch, parts)):
                each.doubt = each.doubt if cues.is_heading(each.text) else None


def _mark_meanings(rows: list[Row]) -> None:
    """Where many words have a meaning beside them, "huge" beside "enormous" is one too."""
    led = [row for row in rows if row[0].doubt in (None, "title") and not row[0].spaced]
    paired = [row for row in led if len(row) > 1 and not row[1].in_brackets]
    explained = sum(
        beside.doubt == "meaning" or cues.is_phrase(beside.text) or cues.is_sentence(beside.text)
        for beside in (row[1] for row in paired)
    )
    if explained < max(2, len(led) / 3):
        return
    for row in paired:
        if row[0].doubt and len(taken(row)) > 1 and not row[0].text.islower():
            continue  # A label with its words: "Red: duck, rock".
        row[0].doubt = None
        for before, each in pairwise(row):
            # A second column of words comes after a sentence, or has its own numbers.
            numbered = each.marked and (before.spaced or not before.marked)
            if each.spaced or not (before.text.endswith(".") or numbered):
                each.doubt = "meaning"


def _mark_ends_of_sentences(rows: list[Row]) -> None:
    """A PDF breaks a sentence into lines, and the later ones look like rows of words."""
    running = False
    for above, row in pairwise(rows):
        last, first = above[-1], row[0]
        running |= last.doubt == "heading" and len(last.text) > 40 and cues.is_sentence(last.text)
        if running:
            unfinished = last.text[-1] not in ".!?:)" and first.line == last.line + 1
            stops = first.text.endswith((".", "!", "?", ":"))
            joined = first.spaced and any(map(cues.is_glue, first.text.split()))
            running = unfinished and (stops or joined) and not first.marked and len(row) < 3
        if running:
            first.doubt = first.doubt or "heading"


def _mark_titles_of_several_words(pieces: list[Piece]) -> None:
    """Marks capitalised phrases, such as a story's name, in a numbered or lower-case list."""
    words = [word for each in pieces for word in each.text.split()]
    lower_case = 2 * sum(map(str.islower, words)) >= len(words)
    if len(pieces) < 2 or not (lower_case or _is_numbered(pieces)):
        return
    for each in pieces:
        if not each.spaced or each.parted or "  " in each.text or not each.could_be_a_title:
            continue
        parts = each.bare.split()
        # A tablet puts a capital on the first word of a row.
        as_long = (len(other.text.split()) >= len(parts) for other in pieces[:50] if other != each)
        is_row = " ".join(parts[1:]).islower() and (
            len(parts) > 4 or (len(parts) > 2 and any(as_long))
        )
        if each.bare[:1].isupper() and not (is_row or all(map(cues.is_day_or_month, parts))):
            each.doubt = "heading"


def _is_numbered(pieces: list[Piece]) -> bool:
    return sum(each.marked and not each.spaced for each in pieces) >= 3


def _taken_apart(pieces: list[Piece]) -> Iterator[Piece]:
    """Where most entries are single words, one with a space in it is a phrase and not a row."""
    entries = taken(pieces)
    rows_are_usual = share(entries, lambda each: each.spaced) > 0.5
    cells_are_rows = share([each for each in entries if each.parted], lambda e: e.spaced) > 0.5
    above_numbers = entries[0] if _is_numbered(entries) and not entries[0].marked else None

    def is_row(piece: Piece) -> bool:
        count, gaps = len(piece.text.split()), "  " in piece.text
        sure = rows_are_usual or piece.offered or gaps
        if not sure and count > 2 and cues.is_phrase(piece.text):
            return False
        if piece.parted:
            return cells_are_rows or gaps or count > 3
        return sure or "/" in piece.text or count > (4 if piece is above_numbers else 3)

    for each in pieces:
        if each.doubt not in (None, "aside") or not (each.spaced or "/" in each.text):
            yield each
            continue
        texts = [cell.strip() for cell in each.text.split("/")]
        if is_row(each):
            texts = [entry for cell in texts for entry in _NEXT_ENTRY.findall(cell)]
        for text in filter(cues.WORD.search, texts):
            yield replace(each, text=text, doubt="phrase" if " " in text else each.doubt)


def _mark_sounds(words: list[Piece], known: Known) -> None:
    """Marks a few letters as a sound, such as "igh", if they are no word or other words contain
    them."""
    for each in words:
        text = each.bare.lower()
        if cues.is_sound(text) and not known(text):
            each.doubt = "sound"
        elif cues.is_sound(text) or (1 < len(text) < 5 and not (known(text) or each.doubt)):
            holders = sum(text in other.text.lower() for other in words if other is not each)
            each.doubt = "sound" if holders > 1 and not each.marked else None


def _mark_asides(rows: list[Row], known: Known) -> None:
    """A newsletter has other lists: vocabulary, maths, or letters as in "Graphemes: nn, kn"."""
    for label, *rest in rows:
        if label.doubt and len(rest) > 1 and share(rest, lambda e: known(e.text.lower())) <= 0.5:
            doubt_all((each for each in taken(rest) if not each.offered), "aside")
    elsewhere = False
    for each in (each for row in rows for each in row):
        if each.doubt in ("heading", "title") and not cues.is_sentence(each.text):
            elsewhere = cues.is_another_subject(each.text)
        elif elsewhere and not each.doubt:
            each.doubt = "aside"
