"""Stores the parts of a child's map and badges that cannot be computed from their answers."""

from django.db import models

from competitions.roster.models import Pupil


class Logbook(models.Model):
    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="logbook")
    settled = models.JSONField(default=dict)
    """A `finds.Settled`: the finds from answers that retention has deleted."""
    whole_lists = models.JSONField(default=dict)
    """By list id, the words of each completed list, in case it is later changed or deleted."""
    celebrated = models.JSONField(default=list)
    """The keys of the badges that they have been shown as new."""
