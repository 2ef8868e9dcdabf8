"""Totals each child's practice by day: the time, the score, and how much was at home."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from competitions.matches.models import Attempt
from competitions.practice.models import PracticeSession, PracticeStep
from competitions.skills.findings import Score
from competitions.skills.items import STRETCH

_SESSION = "seat__match__practice_step__session"


@dataclass
class Practised:
    """Some of one child's practice, added up."""

    sessions: int = 0
    finished: int = 0
    seconds: int = 0
    home_seconds: int = 0
    score: Score = field(default_factory=Score)
    """Leaves out voided, hinted and stretch answers, as the reports do."""
    home_answers: int = 0

    def add(self, other: "Practised") -> None:
        self.sessions += other.sessions
        self.finished += other.finished
        self.seconds += other.seconds
        self.home_seconds += other.home_seconds
        self.score = self.score.plus(*other.score)
        self.home_answers += other.home_answers

    @property
    def minutes(self) -> int:
        return whole_minutes(self.seconds)

    @property
    def home_minutes(self) -> int:
        return whole_minutes(self.home_seconds)


def whole_minutes(seconds: int) -> int:
    """Rounds to the nearest minute, but never rounds a few seconds down to 0."""
    return max(1, (seconds + 30) // 60) if seconds else 0


def played(sessions: QuerySet[PracticeSession]) -> QuerySet[PracticeSession]:
    """Leaves out sessions that a child opened and left without playing."""
    return sessions.filter(
        Exists(PracticeStep.objects.filter(session=OuterRef("pk"), seconds__gt=0))
    )


def days_of(sessions: QuerySet[PracticeSession]) -> dict[tuple[int, date], Practised]:
    """By pupil and day, in two queries."""
    counted = Attempt.objects.filter(voided=False, hinted=False).exclude(slip=STRETCH)
    answers = counted.filter(**{f"{_SESSION}__in": sessions.values("pk")}).values_list(_SESSION)
    totals = answers.annotate(right=Count("pk", filter=Q(correct=True)), total=Count("pk"))
    scores = {session: Score(right, total) for session, right, total in totals}
    timed = played(sessions).annotate(seconds=Sum("steps__seconds"))
    rows = timed.values_list("pk", "pupil", "day", "at_home", "finished_at", "seconds")
    days: dict[tuple[int, date], Practised] = defaultdict(Practised)
    for session, pupil, day, at_home, finished_at, seconds in rows:
        score = scores.get(session, Score())
        one = Practised(1, int(finished_at is not None), seconds, score=score)
        if at_home:
            one.home_seconds, one.home_answers = seconds, score.total
        days[pupil, day].add(one)
    return dict(days)
