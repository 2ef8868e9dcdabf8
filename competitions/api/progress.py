"""Each pupil's figures for each day, read a little at a time from the reports' index."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import BooleanField, Case, Q, QuerySet, When

from competitions.matches.models import Attempt
from competitions.reports.arithmetic import OPERATIONS, Tally
from competitions.reports.period import Span
from competitions.skills.items import BLOCKED, NOT_KNOWN, STRETCH
from games.registry import CHECKS

SUBJECTS = ("alphabet", "arithmetic", "spelling")
"""In alphabetical order, as the database sorts them."""
OPERATION_NAMES = ("all", *(name for name, _label in OPERATIONS.values()))
_PLACES = {sign: place for place, sign in enumerate(OPERATIONS, 1)}
_AT_ONCE = 4000

Day = tuple[int, str, date]
"""A class, a subject and a day."""
Key = tuple[int, int, int, int, int]
"""A row's paging key: class id, subject index, day ordinal, pupil id and operation index."""

_DAY = ("school_class", "subject", "day")
# The reason is not in the index, so it is read only where it may be "I don't know".
_NOT_KNOWN = Case(
    When(Q(game__in=CHECKS, correct=False), then=Q(reason=NOT_KNOWN)),
    default=False,
    output_field=BooleanField(),
)
_ANSWER = ("pupil", "operations", "hinted", "correct", "shared", "not_known", "game", "ms")
_day_of = attrgetter(*_DAY)
_kind_of = attrgetter("pupil", "operations", "hinted", "correct", "shared", "not_known")


def daily_tallies(
    classes: list[int], span: Span, pupil: int | None, after: tuple[int, ...]
) -> Iterator[tuple[Key, Tally]]:
    """Yields tallies in key order, starting after the key `after`."""
    attempts = span.evidence().exclude(slip__in=(STRETCH, BLOCKED)).annotate(not_known=_NOT_KNOWN)
    if pupil:
        attempts = attempts.filter(pupil=pupil)
    class_id, subject, ordinal = (*after, 0, 0, 0)[:3]
    start = (
        class_id,
        SUBJECTS[min(subject, len(SUBJECTS) - 1)],
        date.fromordinal(min(max(ordinal, 1), date.max.toordinal())),
    )
    for (class_id, name, day), answers in _days(attempts, classes, start):
        for whose, tally in sorted(_tallies(answers).items()):
            if (key := (class_id, SUBJECTS.index(name), day.toordinal(), *whose)) > after:
                yield key, tally


def _days(
    attempts: QuerySet[Attempt], classes: list[int], start: Day
) -> Iterator[tuple[Day, list[Any]]]:
    """Yields each day's answers. Every query is one index range, so late pages cost no more."""
    while True:
        class_id, subject, day = start
        ours = attempts.filter(school_class=class_id) if class_id in classes else attempts.none()
        same = ours.filter(subject=subject)
        if answers := list(same.filter(day=day).values_list(*_ANSWER, named=True)):
            yield start, answers
        later_classes = [each for each in classes if each > class_id]
        for later in (
            same.filter(day__gt=day),
            ours.filter(subject__in=[each for each in SUBJECTS if each > subject]),
            attempts.filter(school_class__in=later_classes, subject__in=SUBJECTS),
        ):
            rows = list(later.order_by(*_DAY).values_list(*_DAY, *_ANSWER, named=True)[:_AT_ONCE])
            days = [(key, list(some)) for key, some in groupby(rows, _day_of)]
            if len(rows) == _AT_ONCE:
                # The last day may have been cut short, so it is read again.
                start, _partial = days.pop()
                yield from days
                break
            yield from days
        else:
            return


def _tallies(answers: list[Any]) -> dict[tuple[int, int], Tally]:
    """By pupil and operation, counted as `reports.arithmetic` counts a pupil's line."""
    found: dict[tuple[int, int], Tally] = defaultdict(Tally)
    timed = defaultdict(list)
    for answer in answers:
        if answer.game not in CHECKS:
            timed[_kind_of(answer)].append(answer.ms)
    for kind, times in Counter(map(_kind_of, answers)).items():
        pupil, signs, hinted, correct, shared, not_known = kind
        for place in (0, *(_PLACES[sign] for sign in signs)):
            tally = found[pupil, place]
            if hinted:
                tally.hinted += times
            else:
                tally.add(pupil, correct, shared, NOT_KNOWN if not_known else "", times)
                tally.right_ms += timed[kind] if correct else []
    return found
