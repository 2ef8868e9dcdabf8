"""Another school's part in one tournament."""

from django.db import models

from competitions.roster.models import SchoolClass, Staff
from competitions.tournaments.models.tournaments import Tournament


class Visit(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="visits")
    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="visit")
    """The visitors. It has their school's name, and is the only class of a `School` of its own."""
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)
    """The hash of the guest link's token. Empty once the link has been stopped."""
    made_by = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    cleared = models.BooleanField(default=False)
    """Whether the visitors' answers have been deleted, leaving only pictures and results."""

    class Meta:
        ordering = ["pk"]

    @property
    def name(self) -> str:
        return self.school_class.name
