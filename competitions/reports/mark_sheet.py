"""A spelling test's marks, pupil by word."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from competitions.matches.spelling.marks import OVERRULED, SpellingMark, Tries, Try, tries_at
from competitions.matches.spelling.takers import lists_to_take
from competitions.reports.blocked import hidden_words
from competitions.reports.figures import Figure, Value
from competitions.roster.models import Pupil
from competitions.roster.names import alphabetical
from competitions.skills.items import NOT_KNOWN
from competitions.words.lists import ClassLists
from competitions.words.models import ListWord, SpellingList
from games.dictation.marking import NO_CAPITAL, SOUNDS_ALIKE
from games.words.features import has_homophone

LETTERS_ACROSS = 86
"""How many letters fit across a portrait page beside the names. A longer list is split."""
NARROWEST = 6
"""The least width of a column, in letters."""


class Cell(NamedTuple):
    right: bool
    wrote: str
    """What the child wrote.

    Empty if it was simply right, was not recorded, or is a blocked word.
    """
    note: str


@dataclass(frozen=True)
class MarksRow:
    pupil: Pupil
    current: Try
    earlier: list[Try]
    cells: list[Cell | None]
    """One for each of the sheet's words, or None where the child has no mark."""

    @property
    def on_paper(self) -> bool:
        return any(each.on_paper for each in self.current.marks.values())


class WordColumn(NamedTuple):
    entry: ListWord
    right: int
    out_of: int

    @property
    def is_hard(self) -> bool:
        """Half or more of those who were asked it got it wrong."""
        return 0 < self.out_of >= 2 * self.right


class MarkSheet:
    def __init__(self, listed: SpellingList) -> None:
        self.listed, self.lists = listed, ClassLists(listed.school_class)
        self.entries = listed.entries
        self.figure_key = f"spelling-test-{listed.starts_on}"

    @cached_property
    def rows(self) -> list[MarksRow]:
        """A row for each child who has this list, and for anybody else who has marks in it."""
        ours, pk = self.listed.school_class, self.listed.pk
        tries = {pupil: each for (_list, pupil), each in tries_at([self.listed]).items()}
        enrolled = list(ours.enrolled().values_list("pupil", flat=True))
        theirs = lists_to_take(self.lists, enrolled, ours.school.today(), pk)
        ids = {pupil for pupil, each in theirs.items() if each.pk == pk} | tries.keys()
        pupils = sorted(Pupil.objects.filter(pk__in=ids), key=alphabetical)
        return [self._row(each, tries.get(each.pk, Tries())) for each in pupils]

    def _row(self, pupil: Pupil, tries: Tries) -> MarksRow:
        marks = tries.current.marks
        cells = [self._cell(marks[e.word], e) if e.word in marks else None for e in self.entries]
        return MarksRow(pupil, tries.current, tries.earlier, cells)

    def _cell(self, mark: SpellingMark, entry: ListWord) -> Cell:
        notes = {
            NO_CAPITAL: _("no capital"),
            SOUNDS_ALIKE: _("sounds the same"),
            NOT_KNOWN: _("did not know"),
            OVERRULED: _("your mark"),
        }
        plainly_right = mark.right and mark.reason != OVERRULED
        wrote = "" if plainly_right or mark.answer in self._hidden else mark.wrote
        return Cell(mark.right, wrote, notes.get(mark.reason, ""))

    @cached_property
    def _hidden(self) -> frozenset[str]:
        return hidden_words(self.listed.school_class_id)

    @cached_property
    def columns(self) -> list[WordColumn]:
        found = []
        for place, entry in enumerate(self.entries):
            cells = [cell for row in self.rows if (cell := row.cells[place])]
            found.append(WordColumn(entry, sum(each.right for each in cells), len(cells)))
        return found

    def blocks(self) -> list[tuple[list[WordColumn], list[tuple[MarksRow, list[Cell | None]]]]]:
        """Splits the sheet into page-wide tables, each with some columns and every row's cells."""
        starts, used = [0], 0
        for place, entry in enumerate(self.entries):
            width = max(NARROWEST, len(entry.word) + 1)
            if (used := used + width) > LETTERS_ACROSS:
                starts, used = [*starts, place], width
        parts = [slice(*each) for each in pairwise([*starts, None])]
        return [(self.columns[p], [(row, row.cells[p]) for row in self.rows]) for p in parts]

    @property
    def waiting(self) -> list[MarksRow]:
        """Those who have not taken it, or not to its end."""
        return [row for row in self.rows if not row.current.finished]

    @property
    def has_marks(self) -> bool:
        return any(row.current.marks for row in self.rows)

    @property
    def mean(self) -> float | None:
        """The mean score of those who finished, so that an absent child does not count as zero."""
        scores = [row.current.right for row in self.rows if row.current.finished]
        return round(sum(scores) / len(scores), 1) if scores else None

    @property
    def missing_capitals(self) -> int:
        marks = (mark for row in self.rows for mark in row.current.marks.values())
        return sum(each.reason == NO_CAPITAL for each in marks)

    @property
    def need_sentences(self) -> list[str]:
        """The homophones that have no sentence, which a child cannot identify by ear."""
        bare = (each for each in self.entries if not each.sentence and self.listed.in_english)
        return [each.written for each in bare if has_homophone(each.word)]

    def figure(self) -> Figure:
        """The sheet as a download: 1 or 0 for each word, then what was written for each."""
        words = [each.written for each in self.entries]
        head = ["Pupil", "Status", "Day", "Right", "Out of"]
        head += [f"{n}. {word}" for n, word in enumerate(words, 1)]
        head += [f"{n}. {word}: wrote" for n, word in enumerate(words, 1)]
        rows: list[list[Value]] = []
        for row in self.rows:
            now, by_word = row.current, [row.current.marks.get(e.word) for e in self.entries]
            status = "finished" if now.finished else "unfinished" if now.marks else "not taken"
            total: list[Value] = [now.day, now.right, now.out_of] if now.marks else [None] * 3
            right = [int(each.right) if each else None for each in by_word]
            wrote = [e.wrote if e and e.answer not in self._hidden else None for e in by_word]
            rows.append([row.pupil.name, status, *total, *right, *wrote])
        totals: list[Value] = [each.right for each in self.columns]
        rows.append(["Right", *[None] * 4, *totals, *[None] * len(words)])
        return Figure(self.figure_key, "", "", head, rows)
