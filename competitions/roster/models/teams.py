"""Teams. Memberships are dated, so changing a team never rewrites who played for it."""

from django.db import models

from competitions.roster.models.badges import Badged
from competitions.roster.models.classes import Pupil, SchoolClass


class Team(Badged):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="teams")
    disbanded_on = models.DateField(null=True, blank=True)


class Membership(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="memberships")
    joined_on = models.DateField()
    left_on = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "team", "pupil", condition=models.Q(left_on=None), name="in_a_team_once"
            )
        ]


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

    @classmethod
    def of(cls, pupil: Pupil) -> models.QuerySet["Separation"]:
        return cls.objects.filter(models.Q(first=pupil) | models.Q(second=pupil))
