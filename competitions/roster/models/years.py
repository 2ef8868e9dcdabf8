"""The change from one school year to the next."""

from django.db import models

from competitions.roster.models.schools import School, Stretch


class Rollover(Stretch):
    """Its days are the new year's. It is a draft until it is done."""

    school = models.ForeignKey(School, models.CASCADE, related_name="rollovers")
    classes = models.JSONField(default=dict)
    """By old class: the new one's `name`, or none for leavers, its `grade` and its `teacher`."""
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
