"""The stars of answers that have been deleted. Every other star is on its `Attempt`."""

from django.db import models

from competitions.roster.models import Pupil, SchoolClass


class PupilBank(models.Model):
    """One number, so that it does not say when or where the child played."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="bank")
    stars = models.PositiveIntegerField(default=0)


class ClassBank(models.Model):
    """What a class's goal counts. It names no child."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="banks")
    day = models.DateField()
    stars = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("school_class", "day", name="one_bank_a_day")]
