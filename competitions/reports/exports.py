"""Results, attempts and progress as tidy CSV: one observation in each row."""

import csv
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING

from competitions.reports.arithmetic import OPERATIONS, arithmetic
from competitions.reports.cells import Cell, harmless
from competitions.reports.evidence import Evidence
from competitions.reports.period import Period
from competitions.roster.models import Pupil

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

Rows = Iterator[tuple[Cell, ...]]

_PUPIL = ("class", "pupil_id", "source_id", "given", "family")
_MATCH = ("time", "lesson_id", "match_id", "game")


def _pupil(period: Period, pupil: Pupil) -> tuple[Cell, ...]:
    return (period.school_class.name, pupil.pk, pupil.source_id, pupil.given, pupil.family)


def _local(period: Period, at: datetime) -> str:
    return at.astimezone(period.school_class.school.zone).strftime("%Y-%m-%d %H:%M:%S")


def _number(text: str) -> Cell:
    """A whole number stays one. A fraction is marked as text, or it would open as a date."""
    return int(text) if text.removeprefix("-").isdecimal() else f"'{text}" if text else None


def _sum(text: str) -> str:
    """A spreadsheet takes "3 - 4" and "3 / 4" for dates."""
    return text if "+" in text or "*" in text else f"'{text}"


def _results(period: Period) -> Rows:
    rows = period.credits().select_related("pupil", "result__seat__match")
    for each in rows.order_by("result__seat__match", "result__place", "result", "pupil").iterator():
        result, seat = each.result, each.result.seat
        match = seat.match
        yield (
            *_pupil(period, each.pupil),
            *(_local(period, match.started_at), match.lesson_id, match.pk, match.game),
            *(match.table, seat.name, result.place, result.field, result.score),
            *(round(result.points, 1), match.ended_by),
        )


def _attempts(period: Period) -> Rows:
    attempts = period.attempts().select_related("pupil", "seat__match").order_by("pk")
    for each in attempts.iterator():
        match = each.seat.match
        sums = each.subject == "arithmetic"
        asked = (_number(each.target), _sum(each.answer)) if sums else (each.target, each.answer)
        yield (
            *_pupil(period, each.pupil),
            *(_local(period, each.at), match.lesson_id, match.pk, match.game),
            *(each.round, *asked, _number(each.value)),
            *(int(each.correct), each.ms / 1000, each.cards),
            " ".join(OPERATIONS[sign][0] for sign in each.operations),
            *("shared" if each.shared else "solo", int(each.hinted)),
            *(each.subject, each.reason, each.meant),
        )


def _progress(period: Period) -> Rows:
    for line in arithmetic(Evidence(period, "arithmetic")).pupils:
        tallies = {name: line.by_operation[sign] for sign, (name, _) in OPERATIONS.items()}
        for name, tally in {"all": line.overall, **tallies}.items():
            if line.pupil and (tally.answers or tally.hinted):
                yield (
                    *_pupil(period, line.pupil),
                    *(name, tally.answers, tally.right, tally.percent, tally.seconds, tally.shared),
                    tally.hinted,
                )


TABLES: dict[str, tuple[tuple[str, ...], Callable[[Period], Rows]]] = {
    "results": (
        (*_PUPIL, *_MATCH, "table", "team", "place", "out_of", "score", "points", "ended_by"),
        _results,
    ),
    "attempts": (
        (
            *(*_PUPIL, *_MATCH, "round", "target", "answer", "value"),
            *("correct", "seconds", "cards", "operations", "work", "hinted"),
            *("subject", "reason", "meant"),
        ),
        _attempts,
    ),
    "progress": (
        (
            *(*_PUPIL, "operation", "answers", "right", "percent", "median_seconds"),
            *("shared_answers", "hinted_answers"),
        ),
        _progress,
    ),
}


def write_csv(out: "SupportsWrite[str]", table: str, periods: Iterable[Period]) -> int:
    """Returns the number of rows. The byte order mark makes Excel read the file as UTF-8."""
    header, rows = TABLES[table]
    out.write("\ufeff")
    # Text is quoted so that a name holding ";=" stays one cell where Excel splits on semicolons.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(out).writerow(header)
    count = 0
    for period in periods:
        for row in rows(period):
            writer.writerow(map(harmless, row))
            count += 1
    return count
