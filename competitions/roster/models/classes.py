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
"""The most names kept in `Pupil.inputs_met`."""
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
    """The daily limit on each child's own practice."""
    rewards = models.BooleanField(default=True, db_default=True)
    """Whether its children see stars and rewards. They earn stars either way."""
    speech = models.BooleanField(default=False, db_default=False)
    """Whether every child's screens are read aloud, as they are for a child with that support."""
    music = models.BooleanField(default=True, db_default=True)
    """Whether the projector plays music."""
    tablet_sound = models.BooleanField(default=False, db_default=False)
    """Whether its tablets play effects, in lessons and in practice at school."""
    link = models.CharField(max_length=32, blank=True, db_index=True)
    """The secret in the class link, where a child taps their picture. Blank if there is no link."""
    on_icon = models.BooleanField(default=False, db_default=False)
    """Whether the tablets' home screen icon also offers this class's pictures."""
    closed_on = models.DateField(null=True, blank=True)
    """Set when its year ends. A closed class has no pupils, and keeps its results."""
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
    """Unlike the primary key, this is never reused after an older backup is restored."""
    merged_uids = models.JSONField(default=list, blank=True)
    """The uids of duplicates merged into this record. An older backup still has them."""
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
    """The kinds of input that they have used, separated by spaces. The guiding hand skips these."""
    card = models.CharField(max_length=32, default=new_token, unique=True)
    picture_password = models.CharField(max_length=8, default=new_picture_password)
    home_link = models.CharField(max_length=32, blank=True, db_index=True)
    """Blank until made. This, the card and the picture password are unhashed, to be reprinted."""
    source_id = models.CharField(_("roster id"), max_length=LONGEST_ID, blank=True)
    login = models.CharField(_("Moodle or Canvas username"), max_length=LONGEST_ID, blank=True)
    canvas_id = models.CharField(max_length=LONGEST_ID, blank=True)
    national_id = models.CharField(max_length=LONGEST_ID, blank=True)
    merged_source_ids = models.JSONField(default=list, blank=True)
    """The roster ids of merged duplicates, so that the next import does not bring those back."""
    merged_names = models.JSONField(default=list, blank=True)
    """Merged duplicates' other spellings of the name, so that an import still recognises them."""
    archived_on = models.DateField(null=True, blank=True)
    held = models.BooleanField(default=False)
    """A hold: neither erasure nor retention may delete anything of theirs."""
    erased = models.BooleanField(default=False)
    """The row is blank, and is kept only so that other players' results still add up."""

    @property
    def name(self) -> str:
        return gettext(ERASED_NAME) if self.erased else f"{self.given} {self.family}".strip()

    def supports_in(self, school_class: SchoolClass) -> list[str]:
        """The pupil's own supports, plus any that the whole class has."""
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
        """An erased child gets a silhouette, since their old picture may now be a classmate's."""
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
    """The row and desk, counted from 1, of a child who does not change desks in a game."""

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
