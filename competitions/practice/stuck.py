"""Finds the children who keep missing one skill, so that more practice alone will not help.

Take the last three days, within two weeks, on which a child met a skill. They are stuck if they
gave at least ten answers, missed half or more of them, and missed half or more on two of those days
taken singly. The child's current spelling list counts as a skill.

This is stricter than "Needs work" in the reports, because practice keeps asking what a child finds
hard. The thresholds are a judgement, and have not been tested on real children.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Count

from competitions.matches.models import Attempt
from competitions.roster.models import SchoolClass
from competitions.skills.findings import ENOUGH_FOR_A_SKILL, Score
from competitions.skills.items import STRETCH, judged
from competitions.words.lists import ClassLists
from games.levels.pools import LIST

DAYS_LOOKED_AT = 14
LATEST_DAYS = 3
"""Only the latest days on a skill are judged, so that two better days clear a child."""
LEAST_BAD_DAYS = 2


@dataclass(frozen=True)
class Stuck:
    pupil: int
    skill: str
    score: Score
    missed: Counter[str]
    """How often each fact or word was missed."""


@dataclass
class _Day:
    """One child's answers on one skill."""

    right: int = 0
    missed: Counter[str] = field(default_factory=Counter)


def who_is_stuck(ours: SchoolClass, pupils: Collection[int], day: date) -> list[Stuck]:
    """Who is stuck as of `day`, with only each child's clearest skill in each subject."""
    worst: dict[tuple[int, str], Stuck] = {}
    for (pupil, subject, skill), days in _by_skill(ours, pupils, day).items():
        if found := _judge(pupil, skill, days):
            rival = worst.get((pupil, subject))
            if rival is None or found.score.weight > rival.score.weight:
                worst[pupil, subject] = found
    return list(worst.values())


def _judge(pupil: int, skill: str, days: Mapping[date, _Day]) -> Stuck | None:
    latest = [days[day] for day in sorted(days)[-LATEST_DAYS:]]
    right, missed = sum(e.right for e in latest), sum((e.missed for e in latest), Counter[str]())
    score = Score(right, right + missed.total())
    bad_days = sum(each.missed.total() >= each.right for each in latest)
    if score.total >= ENOUGH_FOR_A_SKILL and score.wrong >= right and bad_days >= LEAST_BAD_DAYS:
        return Stuck(pupil, skill, score, missed)
    return None


def _by_skill(
    ours: SchoolClass, pupils: Collection[int], last: date
) -> dict[tuple[int, str, str], dict[date, _Day]]:
    """Solo, unhinted answers from practice and lessons, by (pupil, subject, skill) and day."""
    attempts = Attempt.objects.filter(
        pupil__in=pupils,
        day__range=(last - timedelta(days=DAYS_LOOKED_AT - 1), last),
        shared=False,
        hinted=False,
        voided=False,
    ).exclude(slip=STRETCH)
    kinds = attempts.values_list("pupil", "day", "subject", "item", "correct", "slip")
    lists = ClassLists(ours)
    words = {pupil: _listed(lists, pupil, last) for pupil in pupils}
    found: dict[tuple[int, str, str], dict[date, _Day]] = defaultdict(lambda: defaultdict(_Day))
    for pupil, day, subject, item, correct, slip, times in kinds.annotate(Count("pk")):
        for skill, right in _verdicts(subject, item, correct, slip, words[pupil]):
            tally = found[pupil, subject, skill][day]
            if right:
                tally.right += times
            else:
                tally.missed[item] += times
    return found


def _listed(lists: ClassLists, pupil: int, day: date) -> Collection[str]:
    listed = lists.of_pupil(pupil, day)
    return set(listed.words) if listed else ()


def _verdicts(
    subject: str, item: str, correct: bool, slip: str, listed: Collection[str]
) -> Iterator[tuple[str, bool]]:
    """The narrowest skill comes first, so it is the one named when two explain the same answers."""
    yield from judged(subject, item, correct, slip)
    if subject == "spelling" and item in listed:
        yield LIST, correct
