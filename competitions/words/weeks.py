"""Splits one text into several weeks' lists, and finds each list's first day."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby
from math import ceil
from typing import NamedTuple, TypeVar

from competitions.roster_files.text import tidy
from competitions.words.layout import cues, word_columns
from competitions.words.layout.lines import plain_line
from games.words.capitals import MONTHS_IN_ORDER

MOST_WEEKS = 60
T = TypeVar("T")

_WEEK = r"(?:week|wk|semana)\.? {0,3}#?\d{1,2}\b"
_FROM = r"(?:w/?[bc]\.?|week (?:of|beginning|commencing)):? {0,3}"
_HEADING = re.compile(
    rf"(?i)\W{{0,3}}((?:(?:{cues.COUNTED}|spellings?|autumn|spring|summer|term)\W{{1,3}}){{0,4}}?"
    rf"(?:{_WEEK}(?:\W{{1,3}}(?:{_FROM})?(?:{cues.DATE})\)?)?|(?:{_FROM})?(?:{cues.DATE})))(.*)"
)
_WEEK_COLUMN = re.compile(r"(?i)week|wk|semana|date")
_ONLY_A_NUMBER = re.compile(r"(?i)(?:week|wk|semana)?\W{0,3}(\d{1,2})(?:[.,]0+)?")
_NUMBERED_WORD = re.compile(r"\d{1,2} [^\W\d]+")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DAY_AND_MONTH = re.compile(
    r"(?i)\b(?P<day>\d{1,2})(?:st|nd|rd|th)? (?:of )?(?P<month>[a-z]{3})[a-z]*|"
    r"\b(?P<month2>[a-z]{3})[a-z]*\.? (?P<day2>\d{1,2})"
)


class Part(NamedTuple):
    heading: str
    lines: word_columns.Lines
    """With their numbers in the whole text."""


def by_headings(text: str) -> list[Part]:
    """Splits at headings such as "Week 2" or a date, or by a table's columns or week column.

    Text above the first heading joins the first week. Returns [] for fewer than two weeks.
    """
    lines = [(n, plain_line(each)) for n, each in enumerate(tidy(text).split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line.strip("\t,; ")]
    parts = _in_a_table(lines) or _in_rows(lines)
    numbered = {int(found[1]): p for p in parts if (found := _ONLY_A_NUMBER.fullmatch(p.heading))}
    if len(numbered) == len(parts):
        parts = [numbered[number] for number in sorted(numbered)]
    return parts if len(parts) > 1 else []


def by_gaps(text: str) -> list[Part]:
    """Splits at empty lines. Returns [] for a list that is merely double-spaced."""
    lines = enumerate(tidy(text).split("\n"), 1)
    runs = groupby(lines, lambda each: bool(each[1].strip("\t,; ")))
    parts = [Part("", list(run)) for filled, run in runs if filled]
    several = [p for p in parts if len(p.lines) > 1 or p.lines[0][1].count(",") > 1]
    return parts if len(several) == len(parts) > 1 else []


def _in_rows(lines: word_columns.Lines) -> list[Part]:
    above: word_columns.Lines = []
    parts: dict[str, Part] = {}
    current = above
    # Beside "3 play", "2 May" is the second word and no date.
    entries = (line for _number, line in lines if _NUMBERED_WORD.fullmatch(line))
    numbered = not all(map(_HEADING.fullmatch, entries))
    for number, line in lines:
        heading = None if numbered and _NUMBERED_WORD.fullmatch(line) else _HEADING.fullmatch(line)
        if heading:
            name, rest = heading[1].strip(), heading[2].lstrip('\t,;:.-–—") ')
            current = parts.setdefault(name.casefold(), Part(name, [])).lines
            # After a heading come its words, or else a title such as "Silent letters".
            words = rest.islower() or len(re.split("[\t,;]", rest.strip("\t,;"))) > 1
            cells = heading[2].lstrip('"')[:1] in ("\t", ",", ";")
            current += [(number, rest if words or cells else line)] if rest else []
        else:
            current.append((number, line))
    found = [each for each in parts.values() if each.lines]
    # One list may name two days, when it is set and when it is tested, with no words under one.
    if len(found) < 2 or any(line.isalpha() and line.islower() for _number, line in above):
        return []
    return [Part(found[0].heading, above + found[0].lines), *found[1:]]


def _in_a_table(lines: word_columns.Lines) -> list[Part]:
    for place, (number, line) in enumerate(lines[: word_columns.HEADER_WITHIN]):
        delimiter = max("\t,;|", key=line.count)
        header = word_columns.row(line, delimiter)
        rows = [(n, word_columns.row(each, delimiter)) for n, each in lines[place + 1 :]]
        weeks = [column for column, cell in enumerate(header) if _HEADING.fullmatch(cell)]
        if len(weeks) > 1 and 2 * len(weeks) >= len(header):
            return [_column(header, rows, column) for column in weeks[: MOST_WEEKS + 1]]
        column = next((n for n, cell in enumerate(header) if _WEEK_COLUMN.fullmatch(cell)), None)
        if column is not None and any(map(cues.names_the_words, header)):
            return _by_column([(number, header), *rows], column)
    return []


def _column(header: list[str], rows: list[tuple[int, list[str]]], column: int) -> Part:
    """One week's column, with the next column too if that is untitled or holds its sentences."""
    beside = "".join(header[column + 1 : column + 2])
    end = column + (2 if not beside or cues.names_the_sentences(beside) else 1)
    lines = [(n, "\t".join(cells[column:end])) for n, cells in rows if len(cells) > column]
    return Part(header[column], lines)


def _by_column(rows: list[tuple[int, list[str]]], column: int) -> list[Part]:
    """A week's cell may be filled in on its first row only. Each part has the header."""
    header, *rest = [(n, "\t".join(cells[:column] + cells[column + 1 :])) for n, cells in rows]
    parts: dict[str, Part] = {}
    week = ""
    for (_number, cells), line in zip(rows[1:], rest, strict=True):
        week = "".join(cells[column : column + 1]) or week
        if numbered := _ONLY_A_NUMBER.fullmatch(week):
            week = str(int(numbered[1]))
        parts.setdefault(week, Part(week, [header] * ("\t" in header[1]))).lines.append(line)
    return list(parts.values())


def shared_out(families: Sequence[Sequence[T]], a_week: int) -> list[list[T]]:
    """In order, in weeks of nearly one size. A family, like busy and business, stays together."""
    total = sum(map(len, families))
    count, done = ceil(total / a_week), 0
    weeks: dict[int, list[T]] = {}
    for family in families:
        weeks.setdefault(done * count // total, []).extend(family)
        done += len(family)
    return list(weeks.values())


def day_in(heading: str, near: date) -> date | None:
    """The heading's date, if it is unambiguous, so never 01/02. With no year, the one nearest
    `near`."""
    with suppress(ValueError):
        if found := _ISO_DAY.search(heading):
            return date.fromisoformat(found[0])
    months = [each[:3] for each in MONTHS_IN_ORDER]
    for found in _DAY_AND_MONTH.finditer(re.sub(f"(?i){_WEEK}", "", heading)):
        month, day = (found["month"] or found["month2"]).lower(), found["day"] or found["day2"]
        given = re.search(r"\b20\d\d\b", heading)
        days = []
        for year in [int(given[0])] if given else range(near.year - 1, near.year + 2):
            with suppress(ValueError):
                days.append(date(year, months.index(month) + 1, int(day)))
        return min(days, key=lambda each: abs(each - near), default=None)
    return None


def school_weeks(first: date, holidays: Sequence[tuple[date, date]]) -> Iterator[date]:
    """That day, and the same day of each later week that has any school in it."""
    day = first
    while True:
        week = (day + timedelta(days=n) for n in range(7))
        open_days = (each for each in week if each.weekday() < 5)
        if day == first or not all(any(a <= d <= b for a, b in holidays) for d in open_days):
            yield day
        day += timedelta(weeks=1)
