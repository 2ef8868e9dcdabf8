"""Reading the answers that count towards levels, in a range of time for each child.

Hinted and voided answers are left out. Each answer has a `Setting`, which decides its weight.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any, NamedTuple

from django.core.exceptions import EmptyResultSet
from django.db.models import (
    BigIntegerField,
    BooleanField,
    Exists,
    ExpressionWrapper,
    F,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Sum,
)
from django.db.models.functions import Cast, Length

from competitions.matches.models import Attempt, Match, Sitting
from competitions.matches.timings import as_text, read_timings
from games.levels.difficulty import Subject, item_of
from games.levels.model import Setting
from games.registry import CHECKS

BEGINNING = datetime(2000, 1, 1, tzinfo=UTC)
END = datetime(9000, 1, 1, tzinfo=UTC)

Stretches = Mapping[int, tuple[datetime, datetime]]
"""By pupil, a range of time. Its start is excluded, and its end included."""

# An attempt's term in the checksum. It changes with anything that can be corrected: whether the
# answer was right, whether it was shared, and which word was meant.
_MARK = ExpressionWrapper(
    F("pk")
    * (
        1
        + Cast("correct", IntegerField())
        + 2 * Cast("shared", IntegerField())
        + 4 * (Length("item") + Length("meant"))
    ),
    BigIntegerField(),
)


class _Within(Func):
    """SQL for whether a row is in its pupil's range of time.

    The fields are the pupil, the time and, to use an index, the day. A `Q` for each child would
    take far longer to build than to run.
    """

    output_field = BooleanField()

    def __init__(self, stretches: Stretches, *fields: str) -> None:
        super().__init__(*fields)
        self._stretches = stretches

    def as_sql(
        self, compiler: Any, connection: Any, *_: Any, **__: Any
    ) -> tuple[str, tuple[Any, ...]]:
        if not self._stretches:
            raise EmptyResultSet
        pupil, at, *day = (compiler.compile(each)[0] for each in self.get_source_expressions())
        one = f"{pupil} = %s AND {at} > %s AND {at} <= %s" + (f" AND {day[0]} >= %s" if day else "")
        values: list[Any] = []
        for pk, (after, until) in self._stretches.items():
            values += (pk, *map(connection.ops.adapt_datetimefield_value, (after, until)))
            if day:
                # The index has the school's day, which is within one of the day in UTC.
                values.append(connection.ops.adapt_datefield_value(after.date() - timedelta(1)))
        return f"({' OR '.join([f'({one})'] * len(self._stretches))})", tuple(values)


class LevelAnswer(NamedTuple):
    at: datetime
    item: str
    right: bool
    ms: int | None
    setting: Setting
    slip: str
    grade: str
    """The grade of the class in which it was given."""
    mark: int
    """Its term in the checksum."""


def answers_in(subject: Subject, stretches: Stretches) -> dict[int, list[LevelAnswer]]:
    """By pupil, the oldest first."""
    found = defaultdict(list)
    for pupil, answer in chain(_answers(subject, stretches), _passes(subject, stretches)):
        found[pupil].append(answer)
    return {pupil: sorted(theirs, key=lambda each: each.at) for pupil, theirs in found.items()}


def checksums(subject: Subject, stretches: Stretches) -> Counter[int]:
    """By pupil, the sum of those answers' marks. The database adds them up, which is quick."""
    attempts = _attempts(subject, stretches).values_list("pupil")
    sums = Counter(dict(attempts.annotate(sum=Sum(_MARK))))
    for pupil, each in _passes(subject, stretches):
        sums[pupil] += each.mark
    return sums


def _attempts(subject: Subject, stretches: Stretches) -> QuerySet[Attempt]:
    """There is no filter for rehearsals or practice rounds, since they store no attempts."""
    theirs = _Within(stretches, "pupil", "at", "day")
    return Attempt.objects.filter(theirs, subject=subject, voided=False, hinted=False).exclude(
        item=""
    )


def _answers(subject: Subject, stretches: Stretches) -> Iterator[tuple[int, LevelAnswer]]:
    columns = ("pupil", "game", "shared", "at_home", "at", "item", "correct", "ms", "slip")
    rows = _attempts(subject, stretches).order_by("pk")
    for row in rows.values_list(*columns, "school_class__grade", _MARK):
        pupil, game, shared, at_home, at, item, right, ms, slip, grade, mark = row
        # At home somebody may be helping, as a partner may on a shared tablet.
        setting: Setting = "shared" if shared or at_home else "check" if game in CHECKS else "game"
        yield pupil, LevelAnswer(at, item, right, ms, setting, slip, grade, mark)


def _passes(subject: Subject, stretches: Stretches) -> Iterator[tuple[int, LevelAnswer]]:
    """Rounds of a level race in which a seat gave no answer: a weak miss, and in no report.

    Timings are stored by seat, so they count only for a child who was there for the whole match.
    """
    theirs = _Within(stretches, "pupil", "seat__match__ended_at")
    stayed = Q(last_round=None) | Q(last_round__gte=F("seat__match__round"))
    sittings = (
        Sitting.objects.filter(theirs, stayed, first_round__lte=1, pupil__in=stretches)
        .exclude(seat__timings=[])
        .exclude(seat__match__team_format=Match.Format.SHOWCASE)
    )
    partners = Sitting.objects.filter(seat=OuterRef("seat")).exclude(pupil=OuterRef("pupil"))
    columns = ("pupil", "seat", "seat__match__ended_at", "school_class__grade")
    helped = ExpressionWrapper(Exists(partners) | Q(seat__match__at_home=True), BooleanField())
    rows = sittings.order_by("seat").values_list(*columns, as_text("seat__timings"), helped)
    passed: dict[int, list[str]] = {}
    # A child can have two sittings in one seat.
    once_each = {(pupil, seat): rest for pupil, seat, *rest in rows}
    for (pupil, seat), (at, grade, timings, shared) in once_each.items():
        setting: Setting = "shared-pass" if shared else "pass"
        mark = seat * (1 + shared)
        if seat not in passed:
            # After a wrong answer the miss is counted already, and after a hint nothing is.
            items = [
                each.item for each in read_timings(timings) if not (each.right or each.retried)
            ]
            passed[seat] = [item for item in items if item_of(subject, item)]
        for item in passed[seat]:
            yield pupil, LevelAnswer(at, item, False, None, setting, "", grade, mark)
