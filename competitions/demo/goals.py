"""The demo's class goals and logo. Its maps and badges come from its answers."""

from datetime import timedelta
from pathlib import Path

from django.contrib.staticfiles import finders
from django.db import transaction
from django.utils import timezone

from competitions.rewards.goals.models import FEWEST_STARS
from competitions.rewards.totals import earned_in
from competitions.roster.models import Logo, SchoolClass


@transaction.atomic
def add_goals(ours: SchoolClass) -> None:
    """Adds one goal that is reached, one that is about three quarters full, and the school's
    logo."""
    if ours.goals.exists():
        return
    first, second = (timezone.now() - timedelta(days=ago) for ago in (40, 20))
    both, stars = earned_in(ours, first), earned_in(ours, second)
    ours.goals.create(
        name="A story outside", target=_round(both - stars), started_at=first, reached_at=second
    )
    ours.goals.create(name="Extra playtime", target=_round(stars * 4 // 3), started_at=second)
    png = Path(str(finders.find("icon-192.png"))).read_bytes()
    Logo.objects.get_or_create(school=ours.school, defaults={"png": png})


def _round(stars: int) -> int:
    return max(FEWEST_STARS, round(stars, 2 - len(str(stars))))
