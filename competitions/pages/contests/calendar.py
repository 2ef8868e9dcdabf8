"""Turns contests into all-day events for the school calendar."""

from django.urls import reverse

from competitions.contests.finding import contests_of_school
from competitions.contests.models import Contest
from competitions.roster.models import School
from competitions.tournaments.ical import Stretch


def contest_stretches(school: School) -> list[Stretch]:
    return [
        Stretch(
            str(each.uid),
            each.name,
            each.first_day,
            each.last_day,
            each.revision,
            reverse("contest", args=[each.pk]),
        )
        for each in contests_of_school(school).exclude(status=Contest.Status.CANCELLED)
    ]
