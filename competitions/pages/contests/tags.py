"""`{% class_contests %}`, the lines on a class's page about the contests that it is in."""

from typing import Any

from django import template

from competitions.contests.finding import contests_of_class, on_show
from competitions.contests.models import Contest
from competitions.roster.models import SchoolClass

MOST_LINES = 3

register = template.Library()


@register.inclusion_tag("contests/parts/class_lines.html")
def class_contests(school_class: SchoolClass) -> dict[str, Any]:
    """Those under way, then those just finished, then those to come."""
    ours = contests_of_class(school_class)
    coming = ours.filter(status=Contest.Status.PLANNED).order_by("first_day", "pk")
    contests = [*on_show(ours)[:MOST_LINES], *coming[:MOST_LINES]]
    return {"contests": contests[:MOST_LINES]}
