"""Keeps an open contest's stored days up to date."""

from collections import defaultdict
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from competitions.contests.counting import count_day
from competitions.contests.models import Contest, SideDay
from competitions.contests.sides import follow_roster


def count_again(contest: Contest) -> None:
    """Call after changing its terms or its schools. The next refresh counts every day."""
    Contest.objects.filter(pk=contest.pk).update(counted_to=None, revision=F("revision") + 1)


def refresh(contest: Contest) -> None:
    follow_roster(contest)
    by_school = defaultdict(list)
    for side in contest.sides.exclude(school=None).select_related("school"):
        by_school[side.school].append(side)
    rows = [
        SideDay(side_id=side, **figures._asdict())
        for sides in by_school.values()
        for n in range((contest.last_day - contest.first_day).days + 1)
        for side, days in count_day(contest, sides, contest.first_day + timedelta(n)).items()
        for figures in days
    ]
    with transaction.atomic():
        if Contest.objects.filter(pk=contest.pk, status="open").update(counted_at=timezone.now()):
            SideDay.objects.filter(side__contest=contest).exclude(side__school=None).delete()
            SideDay.objects.bulk_create(rows)
