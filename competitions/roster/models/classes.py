"""Classes, and the pupils in them."""

from uuid import uuid4

from django.db import models
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from competitions.roster.models.schools import House, School
from competitions.roster.models.staff import Staff
from competitions.roster.pictures import alias_for, emoji_for, new_picture_password
from competitions.web.tokens import new_token

ERASED_NAME = gettext_noop("(erased)")
ERASED_PICTURE = "👤"
LONGEST_NAME = 80
MOST_PUPILS = 300
"""In one class."""
LONGEST_ID = 255
MOST_CLASSES = 2000
"""In one school's present year."""
MOST_INPUTS = 40
"""That are remembered of one child."""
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


SHORT_GRADES = {
    Grade.K: pgettext_lazy("grade", "K"),
    Grade.ONE: pgettext_lazy("grade", "1"),
    Grade.TWO: pgettext_lazy("grade", "2"),
    Grade.THREE: pgettext_lazy("grade", "3"),
    Grade.FOUR: pgettext_lazy("grade", "4"),
    Grade.FIVE: pgettext_lazy("grade", "5"),
    Grade.SIX: pgettext_lazy("grade", "6"),
}
"""Translated, because England's Year 1 is kindergarten's age."""


class Grouping(models.TextChoices):
    """How pairs and teams are drawn."""

    RANDOM = "random", _("By lot")
    LEVEL = "level", _("Like with like")
    BALANCED = "balanced", _("Evenly matched")


class Classes(models.QuerySet["SchoolClass"]):
    def current(self) -> "Classes":
        return self.filter(closed_on=None)


class SchoolClass(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(_("class name"), max_length=LONGEST_NAME)
    grade = models.CharField(_("grade"), max_length=1, choices=Grade, default=Grade.TWO)
    rows = models.JSONField(default=list, blank=True)
    """The number of desks in each row, from the left as seen facing the board."""
    show_standings = models.BooleanField(_("Show standings to the children"), default=True)
    grouping = models.CharField(max_length=20, choices=Grouping, default=Grouping.RANDOM)
    picture_passwords = models.BooleanField(_("Ask for picture passwords"), default=False)
    daily_minutes = models.PositiveSmallIntegerField(_("most minutes a day"), default=15)
    """Of each child's own practice."""
    rewards = models.BooleanField(default=True, db_default=True)
    """Whether its children see stars and what comes of them. They earn them either way."""
    speech = models.BooleanField(default=False, db_default=False)
    """Whether every child's screens are read aloud, as they are for a child with that support."""
    music = models.BooleanField(default=True, db_default=True)
    """On the projector."""
    tablet_sound = models.BooleanField(default=False, db_default=False)
    """Whether its tablets play effects, in lessons and in practice at school."""
    link = models.CharField(max_length=32, blank=True, db_index=True)
    """Opens the class's pictures, from which a child reaches their page. A teacher makes it."""
    on_icon = models.BooleanField(default=False, db_default=False)
    """Whether the tablets' home screen icon offers those pictures too."""
    closed_on = models.DateField(null=True, blank=True)
    """Its year has ended. It has no pupils, and keeps its results."""
    source_id = models.CharField(max_length=LONGEST_ID, blank=True)
    school_source_id = models.CharField(max_length=LONGEST_ID, blank=True)
    term_source_id = models.CharField(max_length=LONGEST_ID, blank=True)
    """The roster's ids, which a gradebook must quote."""
    source_terms = models.JSONField(default=list, db_default=[], blank=True)
    """All of its terms in the roster, each as an id, a first day and a last day."""

    objects = Classes.as_manager()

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

    SUPPORTS = ("large_text", "high_contrast", "read_aloud", "reduced_motion")

    uid = models.UUIDField(default=uuid4, unique=True)
    """Unlike the key, it is never given out again after an older backup has been restored."""
    merged_uids = models.JSONField(default=list, blank=True)
    """Those of duplicates that were merged into this record, which an older backup still has."""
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
    large_text = models.BooleanField(_("Large text"), default=False)
    high_contrast = models.BooleanField(_("High contrast"), default=False)
    read_aloud = models.BooleanField(_("Read the screen aloud"), default=False)
    reduced_motion = models.BooleanField(_("No moving pictures"), default=False)
    inputs_met = models.CharField(max_length=1000, blank=True, default="", db_default="")
    """The ways of giving a move that they have used, which no hand need show them again."""
    card = models.CharField(max_length=32, default=new_token, unique=True)
    picture_password = models.CharField(max_length=8, default=new_picture_password)
    home_link = models.CharField(max_length=32, blank=True, db_index=True)
    """Empty until a teacher makes it. None of the three is hashed, so that each can be printed."""
    source_id = models.CharField(_("roster id"), max_length=LONGEST_ID, blank=True)
    login = models.CharField(_("Moodle or Canvas username"), max_length=LONGEST_ID, blank=True)
    canvas_id = models.CharField(max_length=LONGEST_ID, blank=True)
    national_id = models.CharField(max_length=LONGEST_ID, blank=True)
    merged_source_ids = models.JSONField(default=list, blank=True)
    """The roster ids of merged duplicates, so that the next import does not bring those back."""
    merged_names = models.JSONField(default=list, blank=True)
    """Their given and family names, where those were spelt otherwise, for the same reason."""
    archived_on = models.DateField(null=True, blank=True)
    held = models.BooleanField(default=False)
    """Nothing of theirs may be deleted."""
    erased = models.BooleanField(default=False)
    """Only an empty place is left, so that the games that others played still add up."""

    @property
    def name(self) -> str:
        return gettext(ERASED_NAME) if self.erased else f"{self.given} {self.family}".strip()

    def supports_in(self, school_class: SchoolClass) -> list[str]:
        """Their own, and those that the whole class is given."""
        given = ("read_aloud",) if school_class.speech else ()
        return [name for name in self.SUPPORTS if getattr(self, name) or name in given]

    def meet(self, inputs: list[str]) -> None:
        met = dict.fromkeys([*self.inputs_met.split(), *inputs])
        self.inputs_met = " ".join(list(met)[-MOST_INPUTS:])

    @property
    def spellings(self) -> list[tuple[str, str]]:
        """Each given and family name that is theirs, the present one first."""
        return [
            (self.given, self.family),
            *((given, family) for given, family in self.merged_names),
        ]

    @property
    def emoji(self) -> str:
        """An erased child has none of the class's pictures, since each is somebody else's."""
        return ERASED_PICTURE if self.erased else emoji_for(self.picture)

    @property
    def alias(self) -> str:
        return gettext(ERASED_NAME) if self.erased else alias_for(self.picture)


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
            ),
            models.CheckConstraint(
                condition=models.Q(fixed_row=None, fixed_desk=None)
                | models.Q(fixed_row__isnull=False, fixed_desk__isnull=False),
                name="row_with_desk",
            ),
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
