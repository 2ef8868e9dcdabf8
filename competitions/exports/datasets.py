"""Results, attempts and progress as tidy tables: one observation in each row."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from competitions.exports.levels import LEVEL_COLUMNS, level_rows
from competitions.exports.practice import PRACTICE_COLUMNS, practice_in
from competitions.exports.stars import STAR_COLUMNS, star_rows
from competitions.matches.models import Attempt, Credit
from competitions.reports.arithmetic import OPERATIONS, Tally, arithmetic
from competitions.reports.blocked import hidden_words
from competitions.reports.evidence import Evidence
from competitions.reports.period import Period
from competitions.sheets.cells import Cell, Datelike

Rows = Iterator[tuple[Cell, ...]]

_PUPIL = ("class", "pupil_id", "source_id", "given", "family")
_WHOSE = ("school_class__name", "pupil", "pupil__source_id", "pupil__given", "pupil__family")
_whose = attrgetter(*_WHOSE)
_MATCH = ("time", "lesson_id", "match_id", "game")


def _local(at: datetime, zone: ZoneInfo) -> datetime:
    return at.astimezone(zone).replace(tzinfo=None, microsecond=0)


@lru_cache(5000)
def _number(text: str) -> Cell:
    """A whole number as an int. Anything else, such as a fraction, stays text."""
    whole = text.removeprefix("-").isdecimal() and len(text) < 16
    return int(text) if whole else Datelike(text) if text else None


def _sum(text: str) -> str:
    return text if "+" in text or "*" in text or not text else Datelike(text)


@lru_cache(5000)
def _operations(signs: str) -> str:
    return " ".join(OPERATIONS[sign].name for sign in signs)


def result_rows(theirs: QuerySet[Credit], zone: ZoneInfo) -> Rows:
    match = "result__seat__match"
    rows = theirs.order_by(match, "result__place", "result", "pupil").values_list(
        *_WHOSE,
        *(f"{match}__started_at", "lesson", match, f"{match}__game", f"{match}__table"),
        *("result__seat__name", "result__place", "result__out_of", "result__score"),
        *("points", f"{match}__ended_by"),
    )
    for row in rows.iterator():
        *whose, at, lesson, match_id, game, table, team, place, out_of, score, points, ended_by = (
            row
        )
        yield (
            *(*whose, _local(at, zone), lesson, match_id, game, table),
            *(team, place, out_of, score, round(points, 1), ended_by),
        )


def attempt_rows(
    attempts: QuerySet[Attempt], zone: ZoneInfo, hidden: frozenset[str] = frozenset()
) -> Rows:
    """Leaves out the words that an answer's class blocks, and any that are `hidden`."""
    hidden_in = cache(lambda class_id: hidden | hidden_words(class_id))
    rows = attempts.order_by("pk").values_list(
        *_WHOSE,
        *("at", "seat__match__lesson", "seat__match", "game", "round"),
        *("target", "answer", "value", "correct", "ms", "cards", "operations", "shared", "hinted"),
        *("subject", "reason", "meant", "item", "school_class", "at_home"),
        named=True,
    )
    row: Any
    for row in rows.iterator():
        target, answer, meant = row.target, row.answer, row.meant
        if row.subject == "arithmetic":
            target, answer = _number(target), _sum(answer)
        elif row.subject == "spelling":
            blocked = hidden_in(row.school_class)
            # A misspelling of a blocked word gives it away too.
            answer = "" if answer in blocked or row.item in blocked else answer
            target, meant = ("" if each in blocked else each for each in (target, meant))
        yield (
            *_whose(row),
            *(_local(row.at, zone), row.seat__match__lesson, row.seat__match, row.game, row.round),
            *(target, answer, _number(row.value), int(row.correct), row.ms / 1000, row.cards),
            _operations(row.operations),
            "shared" if row.shared else "solo",
            *(int(row.hinted), row.subject, row.reason, meant, int(row.at_home)),
        )


def _attempts_in(period: Period) -> Rows:
    ours = period.school_class
    return attempt_rows(
        period.all_attempts(), ours.school.zone, hidden_words(ours.pk, period.pupil)
    )


def progress_rows(period: Period) -> Rows:
    for subject in ("arithmetic", "spelling", "alphabet"):
        for line in arithmetic(Evidence(period, subject)).pupils:
            tallies = {name: line.by_operation[sign] for sign, (name, _) in OPERATIONS.items()}
            for name, tally in {"all": line.overall, **tallies}.items():
                if (pupil := line.pupil) and (tally.answers or tally.hinted):
                    yield (
                        *(period.school_class.name, pupil.pk, pupil.source_id),
                        *(pupil.given, pupil.family, subject, name),
                        *progress_figures(tally),
                    )


def progress_figures(tally: Tally) -> tuple[Cell, ...]:
    return (
        *(tally.answers, tally.right, tally.percent, tally.seconds),
        *(tally.shared, tally.hinted, tally.not_known),
    )


class Dataset(NamedTuple):
    header: tuple[str, ...]
    rows: Callable[[Period], Rows]


DATASETS = {
    "results": Dataset(
        (*_PUPIL, *_MATCH, "table", "team", "place", "out_of", "score", "points", "ended_by"),
        lambda period: result_rows(period.credits(), period.school_class.school.zone),
    ),
    "attempts": Dataset(
        (
            *(*_PUPIL, *_MATCH, "round", "target", "answer", "value"),
            *("correct", "seconds", "cards", "operations", "work", "hinted"),
            *("subject", "reason", "meant", "at_home"),
        ),
        _attempts_in,
    ),
    "progress": Dataset(
        (
            *(*_PUPIL, "subject", "operation", "answers", "right", "percent", "median_seconds"),
            *("shared_answers", "hinted_answers", "not_known_answers"),
        ),
        progress_rows,
    ),
    "levels": Dataset((*_PUPIL, *LEVEL_COLUMNS), level_rows),
    "practice": Dataset((*_PUPIL, *PRACTICE_COLUMNS), practice_in),
    "stars": Dataset((*_PUPIL, *STAR_COLUMNS), star_rows),
}
