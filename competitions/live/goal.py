"""The class's goal, as a lesson's screens show it."""

from competitions.rewards.goals.filling import filling_of
from competitions.roster.models import SchoolClass

GOAL_SECONDS = 10
"""While games go on, a room counts the goal's stars this often, and whenever a table ends."""


def read_goal(lesson_id: int) -> dict[str, object] | None:
    """None if no goal is shown, as in a tournament's lobby."""
    ours = SchoolClass.objects.filter(lessons=lesson_id).select_related("school").first()
    if ours is None:
        return None
    with ours.school.locale():
        filling = filling_of(ours)
        return filling.for_screens() if filling else None
