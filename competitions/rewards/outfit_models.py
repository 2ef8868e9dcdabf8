"""What a child has unlocked, and what their character has on."""

from django.db import models

from competitions.roster.models import Pupil


class Outfit(models.Model):
    """What a child's character wears. There is no row until they first choose something."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="outfit")
    look = models.CharField(max_length=120)


class Unlock(models.Model):
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="unlocks")
    thing = models.CharField(max_length=16)
    price = models.PositiveIntegerField()
    """The price that was paid, so that changing the catalogue changes nobody's balance."""

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "thing", name="unlocked_once")]
