"""A class's goals, one after another. Their stars are counted from the answers."""

from django.db import models
from django.utils.translation import gettext

from competitions.roster.models import SchoolClass

LONGEST_GOAL = 40
FEWEST_STARS, MOST_STARS = 10, 1_000_000


class ClassGoal(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="goals")
    name = models.CharField(max_length=LONGEST_GOAL)
    """Empty for a goal that started automatically, because only a teacher can promise a treat."""
    target = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    reached_at = models.DateTimeField(null=True)
    """Once set it stays, even if a round is then voided."""
    stopped = models.BooleanField(default=False)
    """Whether the teacher stopped it. No goal then follows automatically."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "school_class",
                condition=models.Q(reached_at=None, stopped=False),
                name="one_open_goal",
            )
        ]

    @property
    def title(self) -> str:
        return self.name or gettext("Our next goal")
