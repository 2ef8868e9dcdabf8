"""A school's logo. It is in the database, so that backups and every server have it."""

from django.db import models

from competitions.roster.models.schools import School


class Logo(models.Model):
    school = models.OneToOneField(School, models.CASCADE, related_name="logo")
    png = models.BinaryField()
    """Re-encoded by `logos.read_logo`, so none of the upload's metadata is kept."""
