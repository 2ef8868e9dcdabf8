"""What is stored of levels, pins and chosen skills."""

from django.db import models

from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.models.classes import Grade
from games.levels.difficulty import Subject

SUBJECTS: tuple[Subject, ...] = ("arithmetic", "spelling")


class StoredLevel(models.Model):
    """One child's level in one subject. Both states are a `reading.LevelSoFar`."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="levels", db_index=False)
    subject = models.CharField(max_length=12)
    latest = models.JSONField(null=True)
    """A cache of the level as it was last read. It can be worked out again."""
    settled = models.JSONField(null=True)
    """The level from the answers that retention has deleted. Any recalculation starts here."""

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "subject", name="one_level")]


class Pin(models.Model):
    """A level that a teacher has fixed.

    It holds in any class, until the class that set it closes.
    """

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="pins", db_index=False)
    subject = models.CharField(max_length=12)
    grade = models.CharField(max_length=1, choices=Grade)
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pins")

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "subject", name="one_pin")]


class ChosenSkills(models.Model):
    """What a class, or one child in its lessons, is to practise in one subject."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="chosen_skills")
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="chosen_skills")
    """None for the whole class."""
    subject = models.CharField(max_length=12)
    skills = models.TextField()
    """Keys, with commas between."""

    class Meta:
        constraints = [
            models.UniqueConstraint("school_class", "pupil", "subject", name="one_choice"),
            models.UniqueConstraint(
                "school_class", "subject", condition=models.Q(pupil=None), name="one_class_choice"
            ),
        ]
