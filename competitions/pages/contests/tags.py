"""`{% class_contests %}`, the lines on a class's page about the contests that it is in."""

from typing import Any

from django import template

from competitions.contests.finding import challenges_to, contests_of_class, on_show
from competitions.contests.models import Contest
from competitions.roster.models import SchoolClass

MOST_LINES = 3

register = template.Library()


@register.inclusion_tag("contests/parts/class_lines.html")
def class_contests(school_class: SchoolClass) -> dict[str, Any]:
    """Challenges, then those under way, then those just finished, then those to come."""
    ours = contests_of_class(school_class)
    coming = ours.filter(status=Contest.Status.PLANNED).order_by("first_day", "pk")
    contests = [*on_show(ours)[:MOST_LINES], *coming[:MOST_LINES]]
    challenges = challenges_to(school_class)
    # Its teacher has not been asked, so a challenge is never crowded out.
    others = [each for each in contests[:MOST_LINES] if each not in challenges]
    return {"contests": [*challenges, *others], "challenges": challenges}
