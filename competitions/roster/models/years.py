"""The change from one school year to the next."""

from django.db import models

from competitions.roster.models.schools import School, Stretch


class Rollover(Stretch):
    """A new school year: its dates, and where each class goes. A draft until `done_at` is set."""

    school = models.ForeignKey(School, models.CASCADE, related_name="rollovers")
    classes = models.JSONField(default=dict)
    """By old class id, the new class's `name` (empty for leavers), `grade` and `teacher`."""
    exceptions = models.JSONField(default=dict)
    """By enrolment, the name of the new class of a pupil who does not go with the rest."""
    done_at = models.DateTimeField(null=True, blank=True)
    record = models.JSONField(default=dict)
    """What it changed, so that it can be undone."""

    class Meta(Stretch.Meta):
        constraints = [
            *Stretch.Meta.constraints,
            models.UniqueConstraint("school", condition=models.Q(done_at=None), name="one_draft"),
        ]
