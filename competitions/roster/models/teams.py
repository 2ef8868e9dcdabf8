"""Teams. Memberships are dated, so changing a team never rewrites who played for it."""

from django.db import models

from competitions.roster.mascots import MASCOTS
from competitions.roster.models.classes import Pupil, SchoolClass
from competitions.roster.models.schools import School


class Team(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="teams")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, related_name="teams")
    name = models.CharField(max_length=80)
    mascot = models.CharField(max_length=20)
    colour = models.CharField(max_length=20)
    disbanded_on = models.DateField(null=True, blank=True)

    @property
    def emoji(self) -> str:
        return MASCOTS[self.mascot].emoji


class Membership(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="memberships")
    joined_on = models.DateField()
    left_on = models.DateField(null=True, blank=True)
