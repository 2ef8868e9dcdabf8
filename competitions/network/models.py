"""The server's stored name, and which tablets have found it."""

from django.db import models

from competitions.network.labels import LONGEST


class NetworkName(models.Model):
    """One row for the whole server. It is in the database so that a backup carries it."""

    label = models.CharField(max_length=LONGEST)
    """What comes before `.local`."""
    is_on = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.label


class NameTrial(models.Model):
    """Whether one tablet found the server by that name, when it last tried."""

    tablet = models.CharField(max_length=16, unique=True)
    """A keyed hash of its address."""
    found = models.BooleanField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.tablet
