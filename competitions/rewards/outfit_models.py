"""What a child has unlocked, and what their character has on."""

from django.db import models

from competitions.roster.models import Pupil


class Outfit(models.Model):
    """A child has none until they choose something."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="outfit")
    look = models.CharField(max_length=120)


class Unlock(models.Model):
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="unlocks")
    thing = models.CharField(max_length=16)
    price = models.PositiveIntegerField()
    """As it was then, so that a new price changes nobody's stars."""

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "thing", name="unlocked_once")]
