"""Classes, and the pupils in them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.roster.models.schools import House, School, Staff
from competitions.roster.pictures import alias_for, emoji_for

LONGEST_NAME = 80
MOST_PUPILS = 300
"""In one class."""
MOST_ROWS = 10
MOST_DESKS = 10
"""In one row."""


class Grade(models.TextChoices):
    K = "K", _("Kindergarten (age 5)")
    ONE = "1", _("Grade 1 (age 6)")
    TWO = "2", _("Grade 2 (age 7)")
    THREE = "3", _("Grade 3 (age 8)")
    FOUR = "4", _("Grade 4 (age 9)")
    FIVE = "5", _("Grade 5 (age 10)")
    SIX = "6", _("Grade 6 (age 11)")


class Grouping(models.TextChoices):
    """How pairs and teams are drawn."""

    RANDOM = "random", _("By lot")
    LEVEL = "level", _("Like with like")
    BALANCED = "balanced", _("Evenly matched")


class SchoolClass(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(_("class name"), max_length=LONGEST_NAME)
    grade = models.CharField(_("grade"), max_length=1, choices=Grade, default=Grade.TWO)
    rows = models.JSONField(default=list, blank=True)
    """The number of desks in each row, from the left as seen facing the board."""
    show_standings = models.BooleanField(_("Show standings to the children"), default=True)
    grouping = models.CharField(max_length=20, choices=Grouping, default=Grouping.RANDOM)
    source_id = models.CharField(max_length=255, blank=True)

    class Meta:
        ordering = ["name"]

    def enrolled(self) -> models.QuerySet["Enrolment"]:
        return self.enrolments.filter(left_on=None).select_related("pupil").order_by("pair", "pk")


class Teaching(models.Model):
    staff = models.ForeignKey(Staff, models.CASCADE, related_name="teachings")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="teachings")

    class Meta:
        constraints = [models.UniqueConstraint("staff", "school_class", name="teaches_once")]


class Pupil(models.Model):
    """Belongs to the school, so that progress follows a child from class to class."""

    class Time(models.TextChoices):
        USUAL = "usual", _("The usual")
        HALF_AGAIN = "half-again", _("Half as long again")
        DOUBLE = "double", _("Twice as long")
        UNTIMED = "untimed", _("No timer on their turn")

    school = models.ForeignKey(School, models.CASCADE, related_name="pupils")
    given = models.CharField(_("given name"), max_length=LONGEST_NAME)
    family = models.CharField(_("family name"), max_length=LONGEST_NAME, blank=True)
    picture = models.PositiveSmallIntegerField(default=0)
    house = models.ForeignKey(House, models.SET_NULL, null=True, blank=True, related_name="pupils")
    never_display = models.BooleanField(_("Never display this child's name"), default=False)
    thinking_time = models.CharField(
        _("thinking time"), max_length=20, choices=Time, default=Time.USUAL
    )
    extra_cards = models.PositiveSmallIntegerField(
        _("extra cards"), choices=[(n, str(n)) for n in range(4)], default=0
    )
    longer_answers = models.BooleanField(_("Answers need one card more"), default=False)
    source_id = models.CharField(max_length=255, blank=True)

    class Meta:
        indexes = [models.Index(fields=["school", "source_id"])]

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()

    @property
    def emoji(self) -> str:
        return emoji_for(self.picture)

    @property
    def alias(self) -> str:
        return alias_for(self.picture)


class Enrolment(models.Model):
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="enrolments")
    joined_on = models.DateField()
    left_on = models.DateField(null=True, blank=True)
    pair = models.PositiveSmallIntegerField(default=0)
    """Pupils with the same number are partners."""
    fixed_row = models.PositiveSmallIntegerField(_("row"), null=True, blank=True)
    fixed_desk = models.PositiveSmallIntegerField(_("desk"), null=True, blank=True)
    """For a child who never walks: where they stay, counted from 1."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "pupil", "school_class", condition=models.Q(left_on=None), name="enrolled_once"
            )
        ]

    @property
    def stays_at(self) -> tuple[int, int] | None:
        if self.fixed_row and self.fixed_desk:
            return (self.fixed_row - 1, self.fixed_desk - 1)
        return None


class Absence(models.Model):
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="absences")
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint("pupil", "day", name="absent_once")]
