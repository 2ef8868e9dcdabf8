"""A child's week as a garden: a flower for each day that they practised.

A day without practice leaves no gap, and there is no streak to lose.
"""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q

from competitions.practice.learner import Learner

_FLOWERS = ("🌷", "🌻", "🌼", "🌸", "🌺", "🌹", "💐")
"""One for each day of the week, from Monday."""


class Flower(NamedTuple):
    day: date
    picture: str


def garden(learner: Learner) -> list[Flower]:
    today = learner.today()
    monday = today - timedelta(days=today.weekday())
    played = Q(finished_at__isnull=False) | Q(steps__seconds__gt=0)
    sessions = learner.pupil.practice_sessions.filter(played, day__range=(monday, today))
    days = sessions.order_by("day").values_list("day", flat=True).distinct()
    return [Flower(day, _FLOWERS[day.weekday()]) for day in days]
