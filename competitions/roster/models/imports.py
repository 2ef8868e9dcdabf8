"""What an import did, kept for a week so that it can be undone."""

from django.db import models
from django.utils import timezone

from competitions.roster.models.schools import School
from competitions.roster.models.staff import Staff


class Import(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="imports")
    author = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    pupils = models.JSONField(default=list)
    classes = models.JSONField(default=list)
    enrolments = models.JSONField(default=list)
    """The ids of those that it made."""
    ended = models.JSONField(default=list)
    """The ids of the enrolments that it ended."""
    before = models.JSONField(default=dict)
    """By pupil id, what each field that it changed used to hold."""
