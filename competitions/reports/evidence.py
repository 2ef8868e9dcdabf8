"""Loads a period's answers in one subject once, and counts them in whatever way a report needs.

The rows come from a covering index and are counted in Python, so a report's time depends on the
size of the class and not of the school. A column outside that index is read only where needed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from django.db.models import Aggregate, Case, F, Func, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Concat, JSONArray

from competitions.matches.models import Attempt
from competitions.reports.blocked import hidden_words
from competitions.reports.lists import taught_lists
from competitions.reports.period import Period
from competitions.roster.models import Pupil
from competitions.roster.names import alphabetical
from competitions.skills.findings import (
    ENOUGH_FOR_A_SKILL,
    Answers,
    Finding,
    Grounds,
    Score,
    findings,
    skill_scores,
)
from competitions.skills.items import BLOCKED, NOT_KNOWN, judged
from competitions.skills.subskills import AIMED_AT, BONDS
from competitions.words.lists import ClassLists
from games.registry import CHECKS


class Row(NamedTuple):
    """One answer by one child. Each field is the attempt's column of that name."""

    pupil: int
    week: int
    game: str
    deck: str
    item: str
    slip: str
    operations: str
    cards: int
    ms: int
    correct: bool
    shared: bool
    hinted: bool
    lead: bool


COLUMNS = Row._fields
# The columns that `count` and `scores` group by.
PUPIL, WEEK, GAME, DECK, ITEM, SLIP, OPERATIONS, CARDS, MS, CORRECT, SHARED, HINTED, LEAD = range(
    len(COLUMNS)
)
_SLIP = Case(When(reason=NOT_KNOWN, then=F("reason")), default=F("slip"))
_AIMED_SLIP = Case(
    When(
        Q(operations="+", target__in=BONDS, cards__gt=0),
        then=Concat("slip", Value(AIMED_AT), "target", output_field=TextField()),
    ),
    default=_SLIP,
    output_field=TextField(),
)
Shows = Callable[[str, str, bool, str], Iterable[tuple[str, bool]]]
"""Maps (subject, item, correct, slip) to the keys that the answer is evidence for, each with
whether it was right."""


class _Array(JSONArray):
    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        """Skips Django's test of whether SQLite has JSON, which takes the write lock.

        A report would otherwise wait for any import, and fail after a long one.
        """
        return Func.as_sql(self, compiler, connection, **extra)


class _Packed(Aggregate):
    """Fetches all the rows as one JSON text, which is quicker to read.

    SQLite's driver would otherwise wait for the GIL after every row, whenever other threads are
    busy.
    """

    function = "JSON_GROUP_ARRAY"

    def __init__(self, row: JSONArray) -> None:
        super().__init__(row, output_field=TextField())

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="JSONB_AGG(%(expressions)s)::text")


def _read(attempts: QuerySet[Attempt], *columns: str | Case) -> list[Row]:
    packed = attempts.aggregate(rows=_Packed(_Array(*columns)))["rows"]
    # Not strict, since SQLite gives 0 and 1 for false and true.
    return msgspec.json.decode(packed or "[]", type=list[Row], strict=False)


class Example(NamedTuple):
    pupil: int
    answer: str
    target: str
    item: str
    slip: str
    confirmed: bool
    shared: bool


def count(rows: Iterable[Row], *columns: int) -> Counter[Any]:
    return Counter(map(itemgetter(*columns), rows))


def scores(rows: Iterable[Row], column: int) -> dict[Any, Score]:
    """Right out of answered, by the value in a column."""
    times = count(rows, column, CORRECT)
    return {
        key: Score(times[key, True], times[key, True] + times[key, False])
        for key, _correct in times
    }


def not_known(rows: Iterable[Row]) -> int:
    return count(rows, SLIP)[NOT_KNOWN]


def later_half(rows: Sequence[Row]) -> Iterator[Row]:
    """The rows in the later half of the weeks that have answers. None if there is only one week."""
    weeks = sorted(count(rows, WEEK))
    if len(weeks) > 1:
        middle = weeks[len(weeks) // 2]
        yield from (row for row in rows if row.week >= middle)


class Evidence:
    def __init__(self, period: Period, subject: str) -> None:
        self.period, self.subject = period, subject

    @cached_property
    def everything(self) -> list[Row]:
        """Every row, including hinted answers and each child's copy of a shared one.

        A blocked word has no item, and "I don't know" has `NOT_KNOWN` as its slip.
        """
        attempts = self.period.attempts().filter(subject=self.subject).exclude(slip=BLOCKED)
        # The reason is not in the index, so it is read only where it may be "I don't know".
        missed = Q(game__in=CHECKS, correct=False)
        # Likewise the target, which is read only where the answer may be a missed number bond.
        missed |= Q(operations="+", correct=False)
        rows = _read(attempts.exclude(missed), *COLUMNS)
        aimed = (_AIMED_SLIP if each == "slip" else each for each in COLUMNS)
        rows += _read(attempts.filter(missed), *aimed)
        hidden = self.hidden
        return [row._replace(item="") if row.item in hidden else row for row in rows]

    @cached_property
    def hidden(self) -> frozenset[str]:
        if self.subject != "spelling":
            return frozenset()
        return hidden_words(self.period.school_class.pk, self.period.pupil)

    @cached_property
    def listed(self) -> set[str]:
        """Every word of every list that the class was taught."""
        if self.subject != "spelling":
            return set()
        return {word for each in taught_lists(self.lists) for word in each.words}

    @cached_property
    def lists(self) -> ClassLists:
        return ClassLists(self.period.school_class)

    def written(self, item: str) -> str:
        """A word with its capitals, as on the class's list. Other items are returned unchanged."""
        return self.lists.entry(item).written if self.subject == "spelling" else item

    @cached_property
    def class_size(self) -> int:
        """The class's roll, or the number who answered if larger. 0 for one child's report."""
        if self.period.pupil:
            return 0
        return max(self.period.school_class.enrolled().count(), len(count(self.own, PUPIL)), 1)

    @property
    def trusts_shared(self) -> bool:
        return self.period.work == "shared"

    @cached_property
    def own(self) -> list[Row]:
        """The unhinted rows, with each child's copy of a shared answer."""
        return [row for row in self.everything if not row.hinted]

    @cached_property
    def rows(self) -> list[Row]:
        """The unhinted rows, with a shared answer only once."""
        return self.own if self.period.pupil else [row for row in self.own if row.lead]

    @cached_property
    def played(self) -> list[Row]:
        return [row for row in self.rows if row.game not in CHECKS]

    @cached_property
    def checked(self) -> list[Row]:
        return [row for row in self.rows if row.game in CHECKS]

    @cached_property
    def by_pupil(self) -> dict[int, list[Row]]:
        found: dict[int, list[Row]] = defaultdict(list)
        for row in self.own:
            found[row.pupil].append(row)
        return found

    def _kinds(self, rows: Iterable[Row]) -> Answers:
        for (item, correct, slip), times in count(rows, ITEM, CORRECT, SLIP).items():
            yield (self.subject, item, correct, slip), times

    def skills(self, rows: Iterable[Row]) -> dict[str, Score]:
        return skill_scores(self._kinds(rows))

    def grounds(self, shows: Shows, enough: int = ENOUGH_FOR_A_SKILL) -> dict[str, Grounds]:
        """The `Grounds` for each key that `shows` returns, for the class or for the one child.

        `enough` applies only to a child. A class always needs `ENOUGH_FOR_A_SKILL` answers.
        """
        size = self.class_size
        enough = ENOUGH_FOR_A_SKILL if size else enough
        found: dict[str, Grounds] = defaultdict(
            lambda: Grounds(enough=enough, class_size=size, trusts_shared=self.trusts_shared)
        )
        kinds = count(self.own, PUPIL, LEAD, SHARED, ITEM, CORRECT, SLIP)
        for (pupil, lead, shared, item, correct, slip), times in kinds.items():
            for key, right in shows(self.subject, item, correct, slip):
                found[key].add(pupil, right, shared, slip, times if lead or not size else 0)
        return {key: each for key, each in found.items() if each.answers}

    def skill_grounds(self) -> dict[str, Grounds]:
        return self.grounds(judged)

    def needs(self, pupil: int) -> list[Finding]:
        """The pupil's weak skills, from solo answers, since a pair's errors may be the partner's.

        If the filter asks for only shared work, that is used instead.
        """
        rows = [row for row in self.by_pupil[pupil] if row.shared == self.trusts_shared]
        # Both are generators, and the second is read only when something looks weak.
        return findings(self._kinds(rows), self._kinds(later_half(rows)))

    def examples(self, most: int) -> list[Example]:
        """The latest wrong answers."""
        wrong = self.period.attempts().filter(subject=self.subject, correct=False, hinted=False)
        wrong = wrong.exclude(answer=F("target"), subject="spelling", game__in=CHECKS)
        wrong = wrong if self.period.pupil else wrong.filter(lead=True)
        columns = ("pupil", "answer", "target", "item", _SLIP, "meant", "game", "shared")
        rows = wrong.exclude(answer="").order_by("-day").values_list(*columns)[:most]
        return [
            Example(pupil, answer, target, item, slip, bool(meant) or game in CHECKS, shared)
            for pupil, answer, target, item, slip, meant, game, shared in rows
            if self.hidden.isdisjoint((answer, target, item))
        ]


def pupils_in(*evidence: Evidence) -> list[Pupil]:
    """The class's current pupils, and anyone who has left it but answered in the period."""
    period = evidence[0].period
    if period.pupil:
        return [period.pupil]
    enrolled = period.school_class.enrolled().values_list("pupil", flat=True)
    answered = (pupil for each in evidence for pupil in count(each.everything, PUPIL))
    pupils = Pupil.objects.filter(pk__in={*enrolled, *answered})
    return sorted(pupils, key=alphabetical)
