"""Teams. Memberships are dated, so changing a team never rewrites who played for it."""

from django.db import models

from competitions.roster.models.badges import Badged
from competitions.roster.models.classes import Pupil, SchoolClass
from competitions.roster.models.schools import School


class Team(Badged):
    school = models.ForeignKey(School, models.CASCADE, related_name="teams")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, related_name="teams")
    disbanded_on = models.DateField(null=True, blank=True)


class Membership(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="memberships")
    joined_on = models.DateField()
    left_on = models.DateField(null=True, blank=True)


class Separation(models.Model):
    """Two pupils who are never to be on one side. Only their teachers see it."""

    first = models.ForeignKey(Pupil, models.CASCADE, related_name="+")
    second = models.ForeignKey(Pupil, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint("first", "second", name="separated_once"),
            models.CheckConstraint(
                condition=models.Q(first__lt=models.F("second")), name="separation_in_order"
            ),
        ]
