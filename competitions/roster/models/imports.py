"""Each import's undo record, and teachers' requests for another class's pupil."""

from django.db import models
from django.utils import timezone

from competitions.roster.models.classes import Pupil, SchoolClass
from competitions.roster.models.schools import School
from competitions.roster.models.staff import Staff


class Import(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="imports")
    author = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    pupils = models.JSONField(default=list)
    classes = models.JSONField(default=list)
    enrolments = models.JSONField(default=list)
    """These three hold the ids of the rows that the import created."""
    ended = models.JSONField(default=list)
    """The ids of the enrolments that it ended."""
    before = models.JSONField(default=dict)
    """By pupil id, the old value of each field that the import changed."""


class RecordRequest(models.Model):
    """A request for another class's child. They play as `newcomer` until it is allowed."""

    record = models.ForeignKey(Pupil, models.CASCADE, related_name="requests")
    newcomer = models.OneToOneField(Pupil, models.CASCADE, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="+")
    author = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    refused = models.BooleanField(default=False)
    """A refused request is kept, so that importing the list again does not repeat it."""
