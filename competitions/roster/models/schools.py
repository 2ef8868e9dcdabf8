"""A school, its calendar and its houses."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import ClassVar
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from competitions.roster.models.badges import Badged


class SchoolManager(models.Manager["School"]):
    def get_queryset(self) -> models.QuerySet["School"]:
        """Leaves out visiting schools, which exist only for a tournament."""
        return super().get_queryset().filter(host=None)


class School(models.Model):
    class Spelling(models.TextChoices):
        BOTH = "both", _("US and UK")
        US = "us", _("US only")
        UK = "uk", _("UK only")

    class Curriculum(models.TextChoices):
        COMMON_CORE = "common-core", _("Common Core")
        ENGLAND = "england", _("England’s national curriculum")

    class Language(models.TextChoices):
        """Each label is in its own language, so that a speaker can find it whatever is set."""

        US = "en-us", "English (US)"
        UK = "en-gb", "English (UK)"
        SPAIN = "es", "Español de España (traducción automática)"
        LATIN_AMERICA = "es-mx", "Español de América (traducción automática)"

    class Paper(models.TextChoices):
        LETTER = "letter", _("US Letter")
        A4 = "a4", "A4"

    uid = models.UUIDField(default=uuid4, unique=True)
    """Keeps the ids in its gradebook exports apart from any other school's."""
    name = models.CharField(_("school name"), max_length=120)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    language = models.CharField(_("language"), max_length=10, choices=Language, default=Language.US)
    """For screens, printouts, dates and numbers. The letter games have their own setting."""
    paper = models.CharField(_("paper size"), max_length=10, choices=Paper, default=Paper.LETTER)
    spelling = models.CharField(_("spelling"), max_length=4, choices=Spelling, default="both")
    tablets = models.PositiveSmallIntegerField(
        _("tablets in the school"), null=True, blank=True, validators=[MaxValueValidator(10_000)]
    )
    curriculum = models.CharField(
        _("standards"), max_length=20, choices=Curriculum, default=Curriculum.COMMON_CORE
    )
    keeps_national_ids = models.BooleanField(
        _("Keep each pupil’s national number (UPN) from rosters"), default=False
    )
    home_practice = models.BooleanField(_("Children may practise at home"), default=False)
    networks = models.TextField(_("the school’s internet addresses"), blank=True)
    """One address or range a line. If any are listed, all others count as outside school."""
    icon_link = models.CharField(max_length=32, blank=True, default="", db_default="")
    """The secret in the address of the tablets' home screen icon. Blank if there is no icon."""
    is_demo = models.BooleanField(default=False)
    demo_weeks_left = models.PositiveSmallIntegerField(default=0)
    """Weeks of the demo's history still to be generated, which happens after the server starts."""
    host = models.ForeignKey("self", models.CASCADE, null=True, editable=False, related_name="+")
    """Set only on a visiting school, which has no staff and no names: the school that it visits."""

    objects: ClassVar[SchoolManager] = SchoolManager()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def counts_years(self) -> bool:
        """Whether classes go by England's years, where Year 3 is grade 2 and Year 6 is the last."""
        return self.language == self.Language.UK or self.curriculum == self.Curriculum.ENGLAND

    @contextmanager
    def locale(self) -> Iterator[None]:
        """Activates this school's language and time zone."""
        with translation.override(self.language), timezone.override(self.zone):
            yield

    def day_of(self, at: datetime) -> date:
        return at.astimezone(self.zone).date()

    def today(self) -> date:
        return self.day_of(timezone.now())


class Stretch(models.Model):
    """A named range of days, such as a term."""

    name = models.CharField(_("name"), max_length=60)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))

    class Meta:
        abstract = True
        ordering = ["first_day"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first_day__lte=models.F("last_day")),
                name="%(class)s_runs_forwards",
                violation_error_message=_("It cannot end before it starts."),
            )
        ]

    def covers(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day


class Term(Stretch):
    school = models.ForeignKey(School, models.CASCADE, related_name="terms")


class House(Badged):
    school = models.ForeignKey(School, models.CASCADE, related_name="houses")
    closed_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["name"]
