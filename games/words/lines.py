"""Donkey Oaty's judge: whether a row or a column can be completed.

In a line, a dot is an empty square, and # is one that must stay blank.
"""

import re
from collections.abc import Callable, Iterator

from games.words.index import ANY

BLANK = "#"
EMPTY = ANY + BLANK

Find = Callable[[str], str | None]
"""Gives a word that fits a pattern, if there is one."""


def complete(line: str, find: Find) -> str | None:
    """Makes each empty square a letter or a blank, so that every run of two or more is a word."""
    if BLANK in line:
        parts = []
        for part in line.split(BLANK):
            if (filled := complete(part, find)) is None:
                return None
            parts.append(filled)
        return BLANK.join(parts)
    return _rest(line, 0, find, {})


def _rest(line: str, start: int, find: Find, known: dict[int, str | None]) -> str | None:
    """Completes the line from `start`, which follows a blank.

    It tries each end for the word through the first tile. `known` caches the rest of the line for
    each end.
    """
    size = len(line)
    tile = size - len(line[start:].lstrip(ANY))
    if tile >= size:
        return BLANK * (size - start)
    for end in range(size, tile, -1):
        if end < size and line[end] != ANY:
            continue
        if end not in known:
            known[end] = _rest(line, end + 1, find, known)
        if (after := known[end]) is None:
            continue
        for first in range(start, tile + 1):
            if word := line[tile] if end - first == 1 else find(line[first:end]):
                return BLANK * (first - start) + word + BLANK * (end < size) + after
    return None


def runs(line: str) -> list[range]:
    """The spans where two or more tiles lie together."""
    return [range(*found.span()) for found in re.finditer(r"[^.#]{2,}", line)]


def spans(line: str, run: range) -> Iterator[range]:
    """The stretches that a word through this run could fill, shortest first."""
    left, right = line.rfind(BLANK, 0, run.start) + 1, (line + BLANK).index(BLANK, run.stop)
    starts = [n for n in range(left, run.start + 1) if n == 0 or line[n - 1] in EMPTY]
    ends = [n for n in range(run.stop, right + 1) if n == len(line) or line[n] in EMPTY]
    return iter(sorted((range(start, end) for start in starts for end in ends), key=len))


def room_around(line: str, span: range, find: Find) -> bool:
    """Whether the rest of the line can be completed, with a blank at each end of the span."""
    sides = (line[: max(0, span.start - 1)], line[span.stop + 1 :])
    return all(complete(side, find) is not None for side in sides)


def written_in(line: str, run: range, word: str, find: Find) -> Iterator[str]:
    """The line with the word through this run, in each way that leaves it able to be completed."""
    for span in spans(line, run):
        agrees = len(span) == len(word) and all(
            line[place] in (ANY, letter) for place, letter in zip(span, word, strict=True)
        )
        if agrees and room_around(line, span, find):
            before = line[: span.start - 1] + BLANK if span.start else ""
            after = BLANK + line[span.stop + 1 :] if span.stop < len(line) else ""
            yield before + word + after
