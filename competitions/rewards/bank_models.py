"""Totals that keep the stars of deleted answers. Every other star is stored on its `Attempt`."""

from django.db import models

from competitions.roster.models import Pupil, SchoolClass


class PupilBank(models.Model):
    """A child's banked stars: one number, so that it does not say when or where they played."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="bank")
    stars = models.PositiveIntegerField(default=0)


class ClassBank(models.Model):
    """A class's banked stars for one day, which its goal still counts. It names no child."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="banks")
    day = models.DateField()
    stars = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("school_class", "day", name="one_bank_a_day")]
