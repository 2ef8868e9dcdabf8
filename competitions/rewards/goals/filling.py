"""How full a class's goal is, and what follows when it is reached."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from competitions.rewards.goals.models import ClassGoal
from competitions.rewards.totals import earned_in
from competitions.roster.models import SchoolClass

STILL_NEWS = timedelta(days=7)
"""How long children's pages mention a reached goal, so that an absent child hears of it."""


class Filling(NamedTuple):
    goal: ClassGoal
    stars: int
    """The class's stars towards the goal, capped at its target."""
    just_reached: ClassGoal | None
    """The previous goal, if it was reached within `STILL_NEWS`."""

    def for_screens(self) -> dict[str, object]:
        goal = self.goal
        return {
            "name": goal.title,
            "stars": self.stars,
            "target": goal.target,
            "reached": goal.reached_at is not None,
        }


def filling_of(ours: SchoolClass) -> Filling | None:
    """The class's current goal and its progress, or None with no goal or with rewards off.

    This can write. The first call to see a full goal marks it as reached, and it is shown for the
    rest of that day. A call on a later day starts an unnamed goal of the same size, which counts
    the stars earned since.
    """
    latest = list(ours.goals.order_by("-pk")[:2]) if ours.rewards else []
    if not latest or latest[0].stopped:
        return None
    goal, now = latest[0], timezone.now()
    if goal.reached_at is None:
        stars = earned_in(ours, goal.started_at)
        if stars < goal.target:
            news = (e for e in latest[1:] if e.reached_at and now - e.reached_at < STILL_NEWS)
            return Filling(goal, stars, next(news, None))
        ours.goals.filter(pk=goal.pk, reached_at=None, target=goal.target).update(reached_at=now)
    elif ours.school.day_of(goal.reached_at) < ours.school.today():
        following = ClassGoal(school_class=ours, target=goal.target, started_at=goal.reached_at)
        ClassGoal.objects.bulk_create([following], ignore_conflicts=True)
    else:
        return Filling(goal, goal.target, None)
    return filling_of(ours)


def set_goal(ours: SchoolClass, name: str, target: int) -> None:
    """Changes the open goal, which keeps its stars, or else starts a new one."""
    if ours.goals.filter(reached_at=None, stopped=False).update(name=name, target=target):
        return
    last = ours.goals.order_by("pk").last()
    since = last.reached_at if last and not last.stopped else None
    ours.goals.update_or_create(
        reached_at=None,
        stopped=False,
        defaults={"name": name, "target": target, "started_at": since or timezone.now()},
    )


def stop_goal(ours: SchoolClass) -> None:
    ours.goals.filter(pk__in=ours.goals.order_by("-pk").values("pk")[:1]).update(stopped=True)
